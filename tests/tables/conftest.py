import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from likeso.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("id.likeso").write_text('transform number(ref) = split(ref, "_", 1)\n')
    Path("same.likeso").write_text("transform same(ref) = ref\n")


@pytest.fixture
def likeso(monkeypatch, capsysbinary):
    """Runs a command line in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["likeso", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsysbinary.readouterr()
        return Ran(ended.value.code, out.decode(), err.decode())

    return run


@pytest.fixture
def command():
    """The start of a command line for a process of its own."""
    return [sys.executable, "-m", "likeso"]
