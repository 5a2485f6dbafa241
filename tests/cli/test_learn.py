from pathlib import Path

from likeso import load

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
    assert result.exit_code == 1 and "Filled 1 of 2 holes." in result.stdout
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
    assert done.exit_code == 0 and "has no hole" in done.stdout
