import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
WRONG = '# é\n@example "😀a" -> "b"\ntransform f(x) = x\n'
WARNED = '@data "gone.csv"\ntransform f(x) = x\n'
HOLE = '@example "a_1" -> "1"\ntransform f(x) = ?\n'


@pytest.mark.parametrize(
    ("text", "usual", "strict"), [(WRONG, 1, 1), (WARNED, 0, 1), (HOLE, 0, 0), ("", 0, 0)]
)
def test_exit_status(text, usual, strict, likeso):
    assert likeso("check", "a.likeso", text=text).exit_code == usual
    assert likeso("check", "--strict", "a.likeso").exit_code == strict


@pytest.mark.parametrize("call", [[], ["gone.likeso"], ["."], ["--format", "xml", "a.likeso"]])
def test_a_wrong_call_exits_2(call, likeso):
    assert likeso("check", *call, text="").exit_code == 2


def test_text_underlines_the_place(likeso):
    assert likeso("check", "a.likeso", text=WRONG).stdout.splitlines()[:3] == [
        "a.likeso:2:18: error[example-mismatch] The program gives `😀a` where this example wants"
        " `b`. Correct the program or the example.",
        '    @example "😀a" -> "b"',
        "                      ^^^",
    ]


def test_json(likeso):
    [found] = json.loads(likeso("check", "--format", "json", "a.likeso", text=WRONG).stdout)
    assert found.pop("message") and found == {
        "file": "a.likeso", "line": 2, "column": 18, "end_line": 2, "end_column": 21,
        "severity": "error", "code": "example-mismatch",
    }  # fmt: skip


def test_a_file_that_is_not_utf8_is_an_error_at_its_place(likeso):
    result = likeso("check", "a.likeso", text="# one\n# café\n".encode("cp1252"))
    assert result.exit_code == 1 and result.stdout.startswith("a.likeso:2:6: error[syntax-error]")


def test_github_shows_nothing_from_data(likeso, tmp_path):
    (tmp_path / "t.csv").write_text("day\n07/07/2024\n04/11/1987\n")
    (tmp_path / "odd.csv").write_text("day\n07/07/2024\n\nQUUX ZORK\n")
    (tmp_path / "bare.csv").write_text("QUUX,ZORK\n1987,2\n")
    text = (
        '@data "t.csv"\n@example "03/03/2024" -> "2024-03-03"\ntransform f(day) = ?\n\n'
        '@data "odd.csv"\n@example "03/03/2024" -> "03/03/2024"\ntransform g(day) = lower(day)\n\n'
        '@data "odd.csv"\ntransform i(day) = split(day, "/", 1)\n\n'
        '@data "bare.csv"\ntransform h(day) = day\n'
    )
    assert "QUUX" in likeso("check", "a.likeso", text=text).stdout
    shown = likeso("check", "--format", "github", "a.likeso").stdout
    assert not any(secret in shown.upper() for secret in ("QUUX", "ZORK", "1987"))
    assert "row 3 of `t.csv`" in shown and "row 4 of `odd.csv`" in shown


def test_github_escapes_workflow_commands(likeso, tmp_path):
    (tmp_path / "a,b%.likeso").write_text('@example "5%\\n::error::x" -> "b"\ntransform f(x) = x')
    [line] = likeso("check", "--format", "github", "a,b%.likeso").stdout.splitlines()
    assert line.startswith("::error file=a%2Cb%25.likeso,line=1,col=30,endColumn=33,endLine=1,")
    assert "`5%25\\n::error::x`" in line


@pytest.mark.parametrize("command", ["check", "learn"])
def test_escape_sequences_do_not_reach_the_terminal(command, likeso):
    evil = "\x1b]0;a\x07\x9b\u202e"
    text = f'@example "{evil}_1" -> "{evil}"\n@data "{evil}"\ntransform `{evil}`(x) = ?\n\n{evil}'
    shown = likeso(command, "a.likeso", text=text).output
    assert "\\u001b" in shown and not set(shown) & set("\x1b\x07\x9b\u202e")


def test_the_examples_have_no_errors_and_check_alike_under_any_hash_seed():
    command = [sys.executable, "-c", "import likeso.cli; likeso.cli.main()", "check"]
    outputs = [
        subprocess.check_output(
            [*command, *sorted(EXAMPLES.glob("*.likeso"))],
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONIOENCODING": "ascii"},
        )
        for seed in "12"
    ]
    assert outputs[0] == outputs[1] and b"first.likeso:2:27: warning[" in outputs[0]


def test_explain(likeso):
    assert "### Fix" in likeso("explain", "similar-length").stdout
    assert "no-value" in likeso("explain").stdout
    wrong = likeso("explain", "simlar-length")
    assert wrong.exit_code == 2 and "did you mean `similar-length`" in wrong.stderr


def test_the_version(likeso):
    assert likeso("--version").output.startswith("likeso 0.")
