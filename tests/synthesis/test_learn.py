"""`likeso.learn` as a caller sees it."""

import os
import pickle
import subprocess
import sys

import pytest

import likeso
from likeso.errors import LikesoError
from likeso.language.parser import parse_expression
from likeso.synthesis.assembling import space

NAMES = [("Ada Lovelace", "Lovelace, A."), ("Alan Turing", "Turing, A.")]


def test_one_day_past_the_twelfth_settles_the_order_of_a_whole_column():
    rows = [
        f"{day:02}/{month:02}/{year}"
        for year in range(2001, 2011)
        for day in range(1, 13)
        for month in (3, 8)
    ]
    examples = [("04/04/2020", "4 April 2020")]
    assert likeso.learn(examples, [*rows, "25/03/2020"]).best("01/02/2020") == "1 February 2020"
    assert likeso.learn(examples, [*rows, "03/25/2020"]).best("01/02/2020") == "2 January 2020"


def test_formats_come_from_the_unlabelled_rows():
    rows = ["Jul 8, 2019", "2001-12-30", "9-Oct-1999"]
    best = likeso.learn([("23 Feb 2024", "2024/02/23")], rows).best
    assert list(map(best, rows)) == ["2019/07/08", "2001/12/30", "1999/10/09"]


def test_a_repeated_part_is_named_once():
    best = likeso.learn([("9:41", "9:30-10:00"), ("14:05", "14:00-14:30")]).best
    assert str(best).count("round_") == 1
    assert best("23:59") == "23:30-0:00"


def test_a_parameter_may_hide_a_class():
    best = likeso.learn([("ab12cd", "12"), ("7xyz", "7"), ("q-345", "345")], names=["digits"]).best
    assert best("zz 99 z") == "99"


def test_conflicting_examples_are_named():
    result = likeso.learn([("a-1", "1"), ("b-2", "2"), ("a-1", "a")])
    assert (result.best, result.obstacle.kind, result.obstacle.examples) == (
        None,
        "conflict",
        (0, 2),
    )


@pytest.mark.parametrize("slip", ["Hoppre, G.", "Hopper G.", "Hoper, G.", "Hopper, G. "])
def test_a_typo_does_not_become_a_branch(slip):
    result = likeso.learn([*NAMES, ("Grace Hopper", slip)], ["Grace Murray", "Kay Antonelli"])
    assert result.best is None
    assert (result.obstacle.kind, result.obstacle.examples) == ("typo", (2,))
    assert result.obstacle.expected == "Hopper, G."


@pytest.mark.parametrize(
    ("examples", "culprit"),
    [
        ([("INV_71_204", "204"), ("INV_70_318", "319"), ("CR_69_551", "551")], 1),
        (
            [
                ("05/05/2021", "2021-05-06"),
                ("17/08/2020", "2020-08-17"),
                ("23/01/2019", "2019-01-23"),
            ],
            0,
        ),
        ([("1.5 kg", "1500"), ("2.25 kg", "2250"), ("0.4 kg", "400"), ("3.1 kg", "3700")], 3),
    ],
)
def test_a_mistyped_digit_is_named(examples, culprit):
    obstacle = likeso.learn(examples).obstacle
    assert (obstacle.kind, obstacle.examples) == ("typo", (culprit,))


@pytest.mark.parametrize(
    "examples",
    [
        [("00:12", "12"), ("00:47", "47"), ("00:30", "30"), ("07:26", "446")],
        [("8.10 DR", "-8.10"), ("52.00 DR", "-52.00"), ("3.75 DR", "-3.75"), ("19.40 CR", "19.40")],
        [("2021-04-02", "2021-04-09"), ("2020-06-11", "2020-06-18"), ("2019-01-28", "2019-02-04")],
    ],
)
def test_a_true_example_that_differs_is_not_blamed(examples):
    assert likeso.learn(examples).best


def test_a_single_example_has_its_miscopied_word_named():
    obstacle = likeso.learn([("202.555.0187", "202-555-0178")], ["303.555.0111"]).obstacle
    assert (obstacle.kind, obstacle.span) == ("nowhere", (8, 12))


def test_a_stray_space_is_a_typo_but_padding_is_not():
    result = likeso.learn([("Ada King", "King "), ("Bo Li", "Li")], ["Al Fo", "Jo Ann Lee"])
    assert (result.best, result.obstacle.kind, result.obstacle.expected) == (None, "typo", "King")
    assert likeso.learn([("x-ab", "ab   "), ("y-cdefg", "cdefg")]).best("z-h") == "h    "


def test_text_from_nowhere_is_pointed_at_and_not_memorised():
    result = likeso.learn([("fig 1", "fig: Moraceae"), ("oak-22", "oak: Fagaceae")], ["elm 3"])
    assert result.best is None
    assert (result.obstacle.kind, result.obstacle.span) == ("nowhere", (5, 13))
    assert (result.question, result.confidence) == (None, 0)


def test_a_table_needs_keys_that_recur():
    examples = [("N", "north"), ("SW", "south-west"), ("E", "east")]
    assert likeso.learn([("kiwi", "7"), ("plum", "52"), ("pear", "9")]).best is None
    result = likeso.learn(examples, ["N", "E", "N", "SW", "W", "E"])
    assert [result.best(key) for key in ("N", "SW", "E")] == ["north", "south-west", "east"]
    assert result.question == ("W",)


def test_an_example_beyond_the_first_few_still_counts():
    examples = [(f"k{n}={n * 7}", str(n * 7)) for n in range(60)] + [("k9=1=2", "1=2")]
    assert likeso.learn(examples).best("z=3=4=5") == "3=4=5"


def test_a_written_program_stands_as_the_best():
    written = likeso.Program(("code",), parse_expression("substring(code, -3, end)"))
    result = likeso.learn([("ORD_2024_123", "123")], ["RET_24_7781", "X_1_555"], program=written)
    assert result.best == written
    [doubt] = result.ambiguities
    assert (doubt.kind, doubt.output, doubt.rival_output) == ("similar-length", "781", "7781")


def test_a_search_that_was_cut_short_is_not_certain(monkeypatch):
    examples, rows = [("a-1", "1"), ("bb-22", "22")], ["c-3", "dd-44"]
    assert likeso.learn(examples, rows).complete
    monkeypatch.setattr(space, "MOST_EDGES", 0)
    result = likeso.learn(examples, rows)
    assert not result.complete
    assert result.confidence <= 0.7


def test_long_repetitive_text_is_learned():
    assert likeso.learn([("a" * 500 + "-b", "a" * 500)]).best("aaa-c") == "aaa"


def test_cells_at_the_limit_are_learned():
    line = " ".join(f"w{n * n % 977}" for n in range(3_900))
    best = likeso.learn([(f"<{line}>", line.upper())], ["<a b>", "<c>"]).best
    assert best("<x y z>") == "X Y Z"


def test_a_table_may_have_many_entries():
    table = {f"k{n * 37 % 101}x": chr(0x3B1 + n % 24) * (n // 24 + 1) for n in range(80)}
    assert likeso.learn(table.items(), [*table] * 2).best("k37x") == "β"


def test_programs_pickle():
    best = likeso.learn(NAMES).best
    assert pickle.loads(pickle.dumps(best))("Ann Lee") == "Lee, A."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "at least one example"),
        (([("a", 1)],), "must be a string"),
        ((["ab"],), "a pair"),
        (([("a", "b"), (("a", "b"), "c")],), "2 cells"),
        (([("a", "b")], [3]), "must be a string"),
        (([("a", "b")], "text"), "not one string"),
        (([("a", "b")], [], ["x", "y"]), "one for each column"),
        (([("a" * 20_001, "a")],), "20,000 characters"),
    ],
)
def test_bad_arguments_get_a_clear_error(arguments, message):
    with pytest.raises(LikesoError, match=message):
        likeso.learn(*arguments)


def test_the_result_is_the_same_under_any_hash_seed():
    script = """
import likeso
from likeso.training.tasks import generate_task
for seed in range(40):
    rows = generate_task(seed).rows
    r = likeso.learn(rows[: 1 + seed % 3], [row.inputs for row in rows[3:] if seed % 5])
    print(ascii((r.programs, r.confidence, r.question, r.ambiguities, r.obstacle)))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
