"""How rows differ from the examples under a written program. No search or network plays a part."""

from collections import Counter

import pytest

from likeso.ambiguity.confidence.representatives import representatives
from likeso.ambiguity.differences.aspects import clause
from likeso.ambiguity.differences.comparison import Comparison
from likeso.language.parser import parse_expression
from likeso.language.program import Program


def differences(source, shown, row, names=("text",), usual=()):
    rows = [each if isinstance(each, tuple) else (each,) for each in [*shown, *usual, row]]
    found = Comparison(Program(names, parse_expression(source)), rows, len(shown), [1] * len(rows))
    last = len(rows) - 1
    return [
        clause(each.aspect, each.subject, value, each.text(last))
        for each in found.differences
        for value, own in each.rows.items()
        if last in own
    ]


@pytest.mark.parametrize(
    ("source", "shown", "row", "words"),
    [
        ('split(text, ";", 0)', ["a b;c"], "a;b;c", "it has more semicolons than any example"),
        ('split(text, " ", -1)', ["Mira Holt"], "Ida von Holt", 'a word like "von" before'),
        ("match(text, digits, 0)", ["id=5"], "id:5", '":" stands before the part'),
        ("match(text, digits, 0)", ["5 days", "17 days"], "5 laps", '"laps" stands after'),
        ('split(text, ":", -1)', ["00:15", "00:41"], "02:15", "a number stands before"),
        ('split(text, " ", 1)', ["GET /a"], "GET /a?b", 'the output has "?"'),
        ('format_number(number(text), "0")', ["4.2"], "-4.2", "is negative"),
        ('format_number(number(text), "0")', ["4.2"], "4200.2", 'of the size of "4200.2"'),
        ('format_date(date(text, "H:mm"), "h:mm")', ["9:15"], "0:15", "the hour after midnight"),
        ('join(parts(text, ","), "+")', ["a,b"], "a,b,a", "an item twice"),
        (
            'join([upper(x) for x in parts(text, ",")], "+")',
            ["a,b"],
            "a,b2",
            "rewritten has digits",
        ),
        ('let x = trim(text) in split(x, " ", 0)', ["a b"], "a b c", "more spaces"),
        ('if contains(text, "x") then "1" else "0"', ["ax"], "ab", "a branch"),
        ('match(text, digits, 0) or "none"', ["a1"], "ab", "a branch"),
    ],
)
def test_what_matters_to_a_program_is_put_in_words(source, shown, row, words):
    assert any(words in each for each in differences(source, shown, row))


@pytest.mark.parametrize(
    ("source", "shown", "row"),
    [
        ('split(text, " ", -1)', ["Mira Holt"], "Benedikt Ashworth"),
        ('format_date(date(text, "d MMM y"), "y")', ["14 May 2021"], "23 Oct 1987"),
        ('split(text, "_", -1)', ["A_2024_123"], "A_2345_234"),
        ('split(text, ";", 0)', ["a;b", "a;b;c;d"], "a;b;c;d"),
    ],
)
def test_other_letters_and_digits_are_no_difference(source, shown, row):
    assert differences(source, shown, row) == []


def test_a_column_that_is_not_read_counts_where_it_is_constant():
    names = ("text", "extra")
    assert differences("text", [("a", "")], ("b", "x"), names) == [
        "it has something in extra, which is blank in every example"
    ]
    usual = [(letter, "net") for letter in "cde"]
    [found] = differences("text", [("a", "net")], ("b", "gross"), names, usual)
    assert found.startswith('extra is "gross"')
    assert differences("text", [("a", "one"), ("c", "two")], ("b", "3, or so"), names) == []


def test_a_large_table_keeps_its_rare_looks_and_its_count():
    rows = Counter({(f"A-{number:05}",): 2 for number in range(30_000)})
    rows["A-00017/b",] = 1
    chosen = representatives(rows)
    assert chosen["A-00017/b",] == 1
    assert len(chosen) < 500
    assert chosen.total() == rows.total()
