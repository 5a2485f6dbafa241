"""A table that `check` passes, `run --strict` passes."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from likeso.cli.app import app

# Whatever else is in doubt, the rows that `run` would refuse must still be reported.
OTHERS = "similar-length, exact-position, exact-match, similar-token-type, ambiguous"
AMOUNT = '@example "$500" -> "500"\n@example "$12" -> "12"\ntransform f(x) = match(x, digits, 0)'
DAY = """@example "03/04/2024" -> "2024-04-03"
transform f(x) = split(x, "/", 2) + "-" + split(x, "/", 1) + "-" + split(x, "/", 0)"""
BOTH = '@example "a $5" -> "a", "5"\ntransform f(x) -> a, n = split(x, " ", 0), match(x, digits, 0)'


@pytest.mark.parametrize(
    ("transform", "row", "is_sound"),
    [
        (AMOUNT, "$500", True),
        (AMOUNT, '""', True),
        (AMOUNT, "-$250", False),
        (AMOUNT, "$537K", False),
        (AMOUNT, "n/a", False),
        ('@example "n/a" -> null\n' + AMOUNT, "n/a", True),
        ("@allow no-value\n" + AMOUNT, "n/a", True),
        ("@allow no-value\n" + AMOUNT, "-$250", False),
        ("@allow unfamiliar-input\n" + AMOUNT, "-$250", True),
        (DAY, "31/02/2024", False),
        (BOTH, "b -$7", False),
    ],
)
def test_check_and_run_agree(transform, row, is_sound, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(f"x,id\n{row},1\n")
    Path("a.likeso").write_text(f'@data "t.csv"\n@allow {OTHERS}\n{transform}\n')
    check = CliRunner().invoke(app, ["check", "--strict", "a.likeso"])
    ran = CliRunner().invoke(app, ["run", "--strict", "a.likeso", "t.csv"])
    assert (check.exit_code, ran.exit_code) == ((0, 0) if is_sound else (1, 1)), check.output
