"""Files in format 1 open whole, and mean what they meant in release 0.1.0.

Between them, the files hold every statement, form, class, operator and format mark of that release.
Beside each stand some rows, and the outputs that the release gave. Neither is ever made again:
mending a wrong result is the one reason to change an output.
"""

import json
from pathlib import Path

import pytest

import likeso
from likeso.language.formatter import format_source
from likeso.language.loading import read_source
from likeso.language.parser import parse

FILES = sorted((Path(__file__).parent / "files").glob("*.likeso"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def assert_same_outputs(path, saved):
    released = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    programs = likeso.load(path)
    outputs = {
        name: [programs[name](*row) for row in released["rows"]]
        for name in programs
        if name != "unfilled"
    }
    assert outputs == released["outputs"]


@each_file
def test_a_file_opens_whole(path):
    assert not parse(read_source(path)).problems


@each_file
def test_a_file_gives_the_outputs_of_the_release(path):
    assert_same_outputs(path, path)


@each_file
def test_formatting_keeps_the_outputs(path, tmp_path):
    formatted = tmp_path / path.name
    formatted.write_bytes(format_source(read_source(path)).encode())
    assert_same_outputs(formatted, path)
