"""Rows on which a plausible program is wrong. Each must come out right, or else be in doubt."""

from itertools import product

import pytest

import likeso

TREES = ["Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan", "Willow"]
NAMES = [f"{a} {b}son" for a, b in product(["Mira", "Omar", "Ines", "Jo", "Tobias"], TREES)]
CLUBS = [f"{a} {b} Club, {c}" for a, b, c in product(TREES, TREES, ["AB", "CD", "EF", "GH"])]

CASES = {
    "another scale": ({"€8.4M": "8400000", "€2.25M": "2250000"}, ["€3.1M"], "€612K", "612000"),
    "another unit": ({"2 km": "2000", "3.5 km": "3500", "14 km": "14000"}, [], "800 m", "800"),
    "a minus": ({"£7,200": "7200", "£350": "350"}, ["£41"], "-£620", "-620"),
    "brackets": ({"£7,200": "7200", "£350": "350"}, ["£41"], "(£180)", "-180"),
    "another offset": (
        {"2021-01-12T09:00:00+01:00": "08:00", "2021-02-03T17:45:00+01:00": "16:45"},
        [],
        "2021-07-01T11:20:00+02:00",
        "09:20",
    ),
    "the afternoon": ({"8:15 a. m.": "08:15"}, ["7:40 a. m."], "4:10 p. m.", "16:10"),
    "an early year": (
        {"24.05.87": "1987-05-24", "16.11.74": "1974-11-16"},
        [],
        "19.10.61",
        "1961-10-19",
    ),
    "a late year": ({"Jun-64": "1964-06", "Nov-71": "1971-11"}, ["May-77"], "Mar-03", "2003-03"),
    "no such date": (
        {"24/05/2019": "2019-05-24", "16/11/2020": "2020-11-16"},
        [],
        "31/04/2021",
        None,
    ),
    "the month's end": (
        {"2020-05-02": "2020-05-12", "2019-08-11": "2019-08-21", "2021-01-06": "2021-01-16"},
        [],
        "2018-09-27",
        "2018-10-07",
    ),
    "a blank column": (
        {("Mira", "T.", "Holt", ""): "Holt, Mira T."},
        [("Jo", "K.", "Vale", "")],
        ("Omar", "B.", "Quill", "Sr."),
        "Quill, Omar B. Sr.",
    ),
    "one more comma": ({CLUBS[0]: "Alder Alder Club"}, CLUBS, "Oak, Yew Club, CD", "Oak, Yew Club"),
    "a particle": ({"Anne-Lise Holt": "Holt, A."}, NAMES, "Ines de la Vale", "de la Vale, I."),
    "one more item": ({"tea, plum jam": "2", "salt": "1"}, ["rice"], "oats, figs, honey", "3"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_row_is_right_or_in_doubt(case):
    examples, others, row, wanted = CASES[case]
    result = likeso.learn(examples.items(), [*others, row])
    row = row if isinstance(row, tuple) else (row,)
    assert result.best.output(row) == wanted or (result.question and row in result.doubtful)
