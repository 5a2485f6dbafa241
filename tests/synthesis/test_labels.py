"""Outputs that name a class of rows: bands of a number, and a label for unreadable rows."""

import pytest

import likeso

SCORES = [str(score) for score in range(30, 100, 3)]


def test_bands_of_a_number_get_the_roundest_limits():
    examples = [("94", "top"), ("83", "good"), ("77", "fair"), ("71", "fair"), ("66", "poor")]
    best = likeso.learn(examples, SCORES).best
    assert [best(score) for score in ("100", "90", "89.5", "80", "70", "8")] == [
        "top", "top", "good", "good", "fair", "poor",
    ]  # fmt: skip


def test_bands_pass_over_cells_that_are_no_number():
    examples = [("4 kg", "light"), ("n/a", ""), ("17 kg", "medium"), ("120 kg", "heavy")]
    best = likeso.learn(examples, ["2 kg", "25 kg", "300 kg", "?"]).best
    assert [best(cell) for cell in ("1 kg", "18 kg", "900 kg", "?")] == [
        "light",
        "medium",
        "heavy",
        "",
    ]


@pytest.mark.parametrize(
    ("examples", "wanted"),
    [
        (
            {"12": "low", "50": "mid", "88": "high", "n/a": "unknown", "": ""},
            {"3": "low", "99": "high", "?": "unknown", "": ""},
        ),
        (
            {"9": "under 18", "29": "18-34", "41": "35-64", "77": "65+"},
            {"17": "under 18", "18": "18-34", "35": "35-64", "64": "35-64", "65": "65+"},
        ),
        (
            {"12000": "basic", "38500": "middle", "61200": "upper", "91000": "top"},
            {"11000": "basic", "39000": "middle", "99000": "top"},
        ),
    ],
)
def test_bands_as_people_write_them(examples, wanted):
    best = likeso.learn(examples.items(), SCORES).best
    assert {cell: best(cell) for cell in wanted} == wanted


def test_a_label_may_be_part_of_a_word_in_another_column():
    examples = [
        (("Barlow", "12"), "low"),
        (("Smidt", "40"), "mid"),
        (("Ng", "70"), "high"),
        (("Top", "95"), "peak"),
    ]
    best = likeso.learn(examples, [("Ito", score) for score in SCORES]).best
    assert [best("Ito", "5"), best("Ito", "71")] == ["low", "high"]


def test_a_row_between_the_examples_of_two_bands_is_asked_about():
    result = likeso.learn([("45", "cold"), ("78", "warm")], SCORES)
    assert 45 < int(result.question[0]) < 78


@pytest.mark.parametrize(
    "examples",
    [
        [("10115", "Berlin"), ("20095", "Hamburg"), ("80331", "Munich")],
        [("1", "red"), ("2", "green"), ("3", "red"), ("4", "blue"), ("5", "green")],
    ],
)
def test_codes_are_no_bands(examples):
    width = len(examples[0][0])
    best = likeso.learn(examples, [digit * width for digit in "6789"]).best
    assert "is_at_least" not in str(best)


def test_a_label_for_unreadable_rows_is_not_patched_together_or_looked_up():
    examples = [("2031-04-09", "April 2031"), ("x7 later", "No date given")]
    rows = ["2031-05-01", "2031-06-12", "2030-01-30", "2030-02-02", "ask 7 again", "tbd"]
    best = likeso.learn(examples, rows).best
    assert [best("1999-12-31"), best("soon")] == ["December 1999", "No date given"]


def test_a_limit_is_found_by_halving():
    rows, label = [str(n) for n in range(1, 120)], lambda n: "late" if int(n) > 36 else "on time"
    examples = [(n, label(n)) for n in ("2", "110", "5", "95")]
    for _ in range(7):
        if question := likeso.learn(examples, rows).question:
            examples.append((question[0], label(question[0])))
    best = likeso.learn(examples, rows).best
    assert list(map(best, rows)) == list(map(label, rows))


def test_a_letter_is_a_label_although_the_row_has_it_too():
    games = [("Alder", 0, 3), ("Hove", 4, 1), ("Dale", 2, 2), ("Avon", 5, 0), ("Hull", 1, 2)]
    games += [("Ayr", 0, 0), ("Deal", 2, 1), ("Diss", 3, 6), ("Hythe", 3, 3)]
    examples = [((n, str(a), str(b)), "H" if a > b else "A" if a < b else "D") for n, a, b in games]
    rows = [("Acle", "7", "2"), ("Holt", "0", "1"), ("Bude", "4", "4")]
    assert list(map(likeso.learn(examples, rows).best.output, rows)) == ["H", "A", "D"]


def test_many_numbers_are_no_keys_of_a_table():
    def lead(a, b):
        return f"D+{a - b}" if a > b else f"R+{b - a}"

    pairs = [(a, b) for a in range(38, 56) for b in range(37, 57, 2) if a != b]
    examples = [((str(a), str(b)), lead(a, b)) for a, b in [(44, 53), (53, 45), (54, 39), (40, 55)]]
    best = likeso.learn(examples, [(str(a), str(b)) for a, b in pairs]).best
    assert [best(str(a), str(b)) for a, b in pairs] == [lead(a, b) for a, b in pairs]


@pytest.mark.parametrize(
    "examples",
    [
        [("41.5 cm", "41.5"), ("120.2 cm", "120.2"), ("37 cm", "37"), ("845 mm", "84.5")],
        [(("6", "bag"), "6 bags"), (("14", "jar"), "14 jars"), (("1", "tin"), "1 tin")],
        [(("12", "4"), "S12-4"), (("3", "x"), ""), (("5", "9"), "S05-9"), (("7", "2"), "S07-2")],
    ],
)
def test_an_example_with_a_reason_to_differ_is_no_typo(examples):
    obstacle = likeso.learn(examples).obstacle
    assert obstacle is None or obstacle.kind != "typo"


def test_a_miscopied_word_is_a_typo_although_its_row_lacks_a_shared_word():
    examples = [("ada@oak.com", "ada"), ("grace@elm.com", "grace"), ("turing@fir.org", "turnig")]
    assert likeso.learn(examples).obstacle.expected == "turing"


def test_an_empty_text_and_no_value_are_told_apart_without_any_other_output():
    best = likeso.learn([("a1", ""), ("b2", ""), ("cc", None), ("dd", None)]).best
    assert [best.output((row,)) for row in ("e5", "ff")] == ["", None]
