"""`likeso fill` asks its questions and ends with a review, whichever rows `learn` chooses."""

from dataclasses import replace
from pathlib import Path

import pytest

from likeso.cli import fill, questions
from likeso.filling import completion
from likeso.language.parser import parse
from likeso.learning import learn
from likeso.result import Kind

TABLE = "ref,out\na-1,1\nbc-23,23\nd-456,456\ne-7,\nf-8-9,\ne-7,\n"
ODD = ("f-8-9",)


@pytest.fixture(params=[False])
def doubts(request, monkeypatch):
    """Until it is an example, the odd row is in the review; with `True`, it is the question too."""

    def staged(examples, *arguments, **options):
        examples = list(examples)
        kinds = () if ODD in dict(examples) else (Kind(ODD, 41, "it has two dashes", 0.1),)
        doubtful = {ODD: 0.9} if kinds and request.param else {}
        shown = {"kinds": kinds, "doubtful": doubtful, "question": next(iter(doubtful), None)}
        return replace(learn(examples, *arguments, **options), **shown)

    monkeypatch.setattr(completion, "learn", staged)
    Path("t.csv").write_text(TABLE)


@pytest.fixture
def terminal(likeso, monkeypatch):
    monkeypatch.setattr(fill, "someone_to_ask", lambda: True)
    return lambda keys, *options: likeso("fill", "t.csv", *options, stdin=keys.encode())


def saved_examples():
    [transform] = parse(Path("p.likeso").read_text()).transforms
    return dict(transform.examples)


def test_with_nobody_to_ask_the_review_comes_last(likeso, doubts):
    ran = likeso("fill", "t.csv", "-c", "out")
    *_, row, kind = ran.err.splitlines()
    assert ran.status == 0 and row.startswith('  1) "f-8-9" gives ')
    assert "41 rows: " in kind and kind.endswith("it has two dashes")


@pytest.mark.parametrize(("keys", "is_saved"), [("\n", False), ("s\n", True), ("9\n\n", False)])
def test_one_key_accepts_it_and_another_saves_its_rows(terminal, doubts, keys, is_saved):
    ran = terminal(keys, "-c", "out", "--save", "p.likeso")
    assert ran.status == 0 and ran.err.count("To review") == 1
    assert (ODD in saved_examples()) == is_saved


@pytest.mark.parametrize("answer", ["8", "9"])
def test_a_correction_becomes_an_example(terminal, doubts, answer):
    ran = terminal(f"1\n{answer}\n", "-c", "out", "--save", "p.likeso")
    assert f"f-8-9,{answer}\n" in ran.out and saved_examples()[ODD] == answer


@pytest.mark.parametrize("doubts", [True], indirect=True)
def test_one_question_is_for_all_columns(terminal, doubts):
    Path("t.csv").write_text("ref,key,out\na-1,a,1\nbc-23,bc,23\nd-456,d,456\nf-8-9,,\n")
    ran = terminal("t\n\n8\n", "-c", "key", "-c", "out")
    assert ran.err.count("What are key, out in row 5?") == 1
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "f-8-9,f,8")


@pytest.mark.parametrize("doubts", [True], indirect=True)
@pytest.mark.parametrize("output", ["t.csv", "o.csv"])
def test_a_table_saved_during_a_question_is_left_and_the_answers_kept(
    terminal, doubts, monkeypatch, output
):
    newer = TABLE.replace("a-1", "new-0,\na-1")

    def answer(prompt):
        Path("t.csv").write_text(newer)
        return "=8"

    monkeypatch.setattr(questions, "_read", answer)
    ran = terminal("", "-c", "out", "-o", output, "--save", "p.likeso")
    assert ran.status == 1 and "t.csv was changed" in ran.err and '"f-8-9" -> "8"' in ran.err
    assert Path("t.csv").read_text() == newer and not Path("o.csv").exists()
    assert saved_examples()[ODD] == "8"


def test_an_empty_column_starts_with_a_question(terminal):
    Path("t.csv").write_text("ref,out\na-1,\n")
    assert terminal("1\n", "-c", "out").out == "ref,out\na-1,1\n"
