"""The review, objections in `learn`, and several outputs."""

from collections import Counter
from itertools import product
from random import Random

import pytest

import likeso
from likeso.errors import LikesoError
from likeso.language.parser import parse_expression
from likeso.language.program import Programs

WORDS = ["Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan", "Willow"]
SHOPS = [f"{a} {b}, {code}" for a, b, code in product(WORDS, WORDS, ["AB", "CD", "EF"])]


def written(source, names=("text",)):
    return likeso.Program(names, parse_expression(source))


def reviewed(source, shown, rows):
    program = written(source)
    return likeso.learn([(row, program(row)) for row in shown], rows, program=program)


def test_rows_like_the_examples_leave_nothing_to_review():
    result = reviewed('split(text, ",", 0)', SHOPS[::70], SHOPS)
    assert (result.question, result.review) == (None, ())


def test_a_rare_kind_is_asked_about_and_counted_with_its_repeats():
    odd = ["Oak, Ash Ltd, AB", "Oak, Ash Ltd, AB", "Yew, Elm Ltd, CD"]
    result = reviewed('split(text, ",", 0)', SHOPS[:1], [*SHOPS, *odd])
    assert result.question == result.review[0] == (odd[0],)
    assert (result.kinds[0].size, result.kinds[0].difference) == (
        3,
        "it has more commas than any example",
    )


def test_a_review_is_short_and_the_riskiest_comes_first():
    odd = [f"Alder{mark} Birch, AB" for mark in "!#$%&*+/:;=?@"]
    kinds = reviewed('split(text, ",", 0)', SHOPS[:2], [*SHOPS, *odd]).kinds
    assert len(kinds) == len({kind.row for kind in kinds}) == 8
    assert [kind.risk for kind in kinds] == sorted((kind.risk for kind in kinds), reverse=True)


def test_free_text_that_is_never_looked_at_makes_no_kind():
    random = Random(1)
    words = [*WORDS, "it's", "(new)", "50%", "a/b", "&", "no.", "x-ray", "7", "ok!", "#2"]
    rows = [f"{n}|" + " ".join(random.sample(words, random.randint(1, 7))) for n in range(111, 400)]
    result = reviewed('split(text, "|", 0)', rows[:3], rows)
    assert result.question is None
    assert not any("input" in kind.difference for kind in result.kinds)


def test_an_objection_is_in_doubt_however_many_examples_there_are():
    rows = [f"{number} kg" for number in range(1, 3000)]
    source = 'format_number(multiply(number(text), 1000), "0")'
    result = reviewed(source, rows[::300], Counter([*rows, "12 lb"]))
    assert result.question == ("12 lb",)
    assert result.kinds[0].difference == result.objections["12 lb",]
    assert result.confidence <= 0.5


def test_a_column_that_the_example_leaves_blank_is_asked_about():
    rows = [(a, b, "") for a, b in product(WORDS, WORDS) if a != b]
    result = likeso.learn([(rows[0], "Birch, Alder")], [*rows, ("Oak", "Yew", "Sr.")])
    assert result.question == ("Oak", "Yew", "Sr.")


def test_where_more_examples_cannot_help_there_is_no_question():
    result = likeso.learn([("a", "1"), ("b", "2"), ("a", "3")], ["c", "d"])
    assert (result.best, result.question, result.obstacle.kind) == (None, None, "conflict")


def test_several_outputs_have_one_program_one_question_and_one_review():
    examples = [("Alder Birch, AB", ("Alder Birch", "AB"))]
    result = likeso.learn(examples, [*SHOPS, "Oak, Ash Ltd, CD"], outputs=["shop", "code"])
    assert isinstance(result.best, Programs)
    assert result.best("Oak Yew, GH") == ("Oak Yew", "GH")
    assert result.best["code"] == result.outputs[1].best
    assert result.question == result.review[0] == ("Oak, Ash Ltd, CD",)
    assert result.answers[0] == result.best.output(result.question)
    assert result.kinds[0].difference.startswith(("for shop, ", "for code, "))
    assert "to review" in result._repr_html_()


def test_an_output_without_a_program_leaves_the_others_theirs():
    result = likeso.learn([("a-1", ("a", "x")), ("a-1", ("a", "y"))], ["b-2"])
    assert (result.best, result.obstacle.kind) == (None, "conflict")
    assert result.outputs[0].best("b-2") == "b"


@pytest.mark.parametrize("second", ["b", ("b",), ("b", "2", "")])
def test_examples_must_agree_on_the_number_of_outputs(second):
    with pytest.raises(LikesoError, match="same number of outputs"):
        likeso.learn([("a-1", ("a", "1")), ("b-2", second)])


def test_a_stray_space_is_reviewed_even_in_free_text():
    random = Random(0)
    marks = [" ", " ", "-", "/", " & ", ". ", "'", ": ", "+", " #", " (", "_"]
    rows = [
        "".join(w + random.choice(marks) for w in random.sample(WORDS, 4)) + "Co, AB"
        for _ in range(200)
    ]
    assert (" Alder Co, AB",) in reviewed(
        'split(text, ",", 0)', SHOPS[::70], [*rows, " Alder Co, AB"]
    ).review


def test_a_stray_space_is_reviewed_beside_a_long_example():
    shown = [SHOPS[0], " ".join(WORDS * 2) + ", AB"]
    assert (" Alder Birch, EF",) in reviewed(
        'split(text, ",", 0)', shown, [*SHOPS, " Alder Birch, EF"]
    ).review


def test_an_accent_in_a_rewritten_text_is_reviewed():
    rows = [f"{a}{b}{c}{d}" for a, b, c, d in product(WORDS, repeat=4)]
    [kind] = reviewed("lower(text)", rows[:2], [*rows, "ÉlderBirchCedarHazel"]).kinds
    assert kind.row == ("ÉlderBirchCedarHazel",)
    assert "accented" in kind.difference


def test_an_example_that_is_repeated_is_no_further_evidence():
    rows = [f"{n}.{n * 7 % 100}" for n in range(1, 45)]
    once, often = (likeso.learn([("12.34", "12.3")] * times, rows) for times in (1, 5))
    assert (often.confidence, often.question) == (once.confidence, once.question)


def test_an_obstacle_counts_the_examples_as_they_were_given():
    result = likeso.learn([("a-1", "1"), ("a-1", "1"), ("b-2", "2"), ("b-2", "b")])
    assert result.obstacle.examples == (2, 3)


def test_a_written_table_that_no_search_finds_is_checked_without_rows():
    table = {"a": "Q1", "b": "Z9", "c": "77 k", "d": "pp", "e": "$"}
    program = written(f"lookup(text, {table})".replace("'", '"'))
    result = likeso.learn(table.items(), program=program)
    assert (result.best, result.obstacle) == (program, None)


def test_a_written_duration_has_no_doubts_of_a_copy():
    result = likeso.learn([("3725", "1:02:05")])
    assert "format_duration" in str(result.best)
    assert {each.kind for each in result.ambiguities} <= {"ambiguous"}


@pytest.mark.parametrize("outputs", ["xy", ["x", "x"], ["x", ""], ["x", "y", "z"]])
def test_the_names_of_outputs_are_checked(outputs):
    with pytest.raises(LikesoError, match="name"):
        likeso.learn([("a-1", ("a", "1"))], outputs=outputs)
