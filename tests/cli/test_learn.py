from dataclasses import replace
from pathlib import Path

import pytest

from likeso import load
from likeso.atomic import FileChanged
from likeso.cli import learn, questions
from likeso.language.parser import parse
from likeso.result import Kind

SETTLED = (
    '\ufeff@example "a_1" -> "1"\r\n@example "bc_234" -> "234"\r\ntransform f(x) = ?  # id\r\n'
)
OPEN = '\r\n@example "03/03/2024" -> "2024-03-03"\r\n@input "04/11/2024"\r\ntransform g(x) = ?\r\n'


def saved():
    return Path("a.likeso").read_bytes().decode()


def test_it_lists_programs_and_the_question_and_writes_nothing(likeso):
    result = likeso("learn", "a.likeso", text=SETTLED + OPEN)
    assert result.exit_code == 0 and saved() == SETTLED + OPEN
    assert result.stdout.count("\n  2. ") == 2
    assert result.stdout.count("Question: what should `04/11/2024` give?") == 1


def test_write_leaves_a_hole_with_an_open_question(likeso):
    result = likeso("learn", "a.likeso", "--write", text=SETTLED + OPEN)
    assert result.exit_code == 1 and "Wrote 1 of 2 programs." in result.stdout
    assert saved() == SETTLED.replace("?", str(load("a.likeso")["f"])) + OPEN


def test_guess_fills_it(likeso):
    assert likeso("learn", "a.likeso", "--guess", text=OPEN).exit_code == 2
    assert likeso("learn", "a.likeso", "--write", "--guess").exit_code == 0
    assert load("a.likeso")["g"]("03/03/2024") == "2024-03-03"


def test_an_error_spares_the_other_holes(likeso):
    broken = '\r\n@example "a" -> "b"\r\n@example "a" -> "c"\r\ntransform h(x) = ?\r\n'
    result = likeso("learn", "a.likeso", "--write", text=SETTLED + broken)
    assert result.exit_code == 1 and "conflicting-examples" in result.stdout
    assert saved().endswith(broken) and saved().count("?") == 1


def test_a_hole_without_examples_and_a_file_without_holes_say_so(likeso):
    empty = likeso("learn", "a.likeso", text="transform f(x) = ?")
    assert empty.exit_code == 1 and "Add an `@example`" in empty.stdout
    done = likeso("learn", "a.likeso", "--write", text="transform f(x) = x")
    assert done.exit_code == 0 and "has its program" in done.stdout


ODD = ("f-8-9",)
DASHES = '@example "a-1" -> "1"\n@example "bc-23" -> "23"\n@input "f-8-9"\ntransform n(x) = ?\n'


@pytest.fixture(params=[False])
def doubts(request, monkeypatch):
    """Until it is an example, the odd row is in the review; with `True`, it is the question too."""
    run_job = learn.run_job

    def staged(job):
        report = replace(run_job(job), question=None, kinds=(), review=())
        if ODD in job.labelled:
            return report
        kinds = (Kind(ODD, 41, "it has two dashes", 0.1),)
        question = ODD if request.param else None
        return replace(report, question=question, answers=(("8",),), kinds=kinds, review=(("8",),))

    monkeypatch.setattr(learn, "run_job", staged)


def at_a_terminal(monkeypatch, *replies):
    left = iter(replies)
    monkeypatch.setattr(learn, "someone_to_ask", lambda: True)
    monkeypatch.setattr(questions, "_read", lambda prompt: next(left))


def test_it_ends_with_the_review(likeso, doubts):
    listed = likeso("learn", "a.likeso", text=DASHES).stdout
    assert listed.rstrip().endswith('1) "f-8-9" gives "8"\n       41 rows: it has two dashes')


@pytest.mark.parametrize(
    ("doubts", "replies", "answer"),
    [(False, [""], None), (False, ["s"], "8"), (False, ["1", "9"], "9"), (True, ["1"], "8")],
    indirect=["doubts"],
)
def test_at_a_terminal_answers_become_examples(likeso, monkeypatch, doubts, replies, answer):
    at_a_terminal(monkeypatch, *replies)
    assert likeso("learn", "a.likeso", "--write", text=DASHES).exit_code == 0
    [transform] = parse(saved()).transforms
    assert transform.program and dict(transform.examples).get(ODD) == answer


@pytest.mark.parametrize("doubts", [True], indirect=True)
def test_a_file_saved_during_a_question_is_left_and_the_answers_shown(
    doubts, monkeypatch, capsys, tmp_path
):
    def answer(prompt):
        path.write_text("# Newer.\n")
        return "1"

    (path := tmp_path / "a.likeso").write_text(DASHES)
    at_a_terminal(monkeypatch)
    monkeypatch.setattr(questions, "_read", answer)
    with pytest.raises(FileChanged):
        learn.learn_file(path, write=True, guess=False)
    assert path.read_text() == "# Newer.\n"
    assert capsys.readouterr().out.endswith('@example "f-8-9" -> "8"\n')


def test_several_outputs_of_raw_text(likeso):
    Path("t.log").write_text("GET /a 200\nPOST /bc 404\nGET /d/e 500\n")
    examples = '@example "GET /a 200" -> "/a", "200"\n@example "POST /bc 404" -> "/bc", "404"\n'
    text = f'@data "t.log"\n{examples}transform r(line) -> path, status = ?\n'
    assert likeso("learn", "a.likeso", "--write", "--guess", text=text).exit_code == 0
    assert load("a.likeso")["r"]("POST /bc 404") == ("/bc", "404")
