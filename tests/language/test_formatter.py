import subprocess
import sys

import pytest
from typer.testing import CliRunner

from likeso.cli.app import app
from likeso.language.formatter import format_source

MESSY = (
    '\n# a\n  @example  "\\u00e9"->null# b\ntransform f( x )=(upper( x ))\n# c\ntransform g(`x`)=?'
)
TIDY = (
    '# a\n@example "\\u00e9" -> null  # b\ntransform f(x) = upper(x)\n\n# c\ntransform g(x) = ?\n'
)
LONG = """\
transform f(text) =
    let part = trim(split(text, ",", 0)) in
    if is_blank(part) then null
    else if contains(part, digits) then match(part, digits, 0)
    else
        upper(substring(part, 0, 1)) + ". "
        + lower(substring(part, after(spaces, 0), before(spaces, -1))) + ", "
        + match(part, letters, -1)
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_it_tidies_and_keeps_comments_escapes_and_line_endings(newline, mark):
    assert format_source(mark + MESSY.replace("\n", newline)) == mark + TIDY.replace("\n", newline)


def test_a_long_body_breaks_at_its_joints():
    assert format_source(" ".join(LONG.split())) == LONG


@pytest.mark.parametrize(
    "text",
    [
        '@example  "a"  "b"\ntransform f( x )=x\n',
        'transform f(x) =\n  x  # the text\n  # and then\n  + "!"\n',
        "",
    ],
)
def test_broken_blocks_and_commented_bodies_stay(text):
    assert format_source(text) == text


def fmt(*arguments, **options):
    return CliRunner().invoke(app, ["fmt", *map(str, arguments)], **options)


def test_check_then_write(tmp_path):
    path = tmp_path / "a.likeso"
    path.write_bytes(MESSY.encode())
    path.chmod(0o640)
    mode = path.stat().st_mode
    assert fmt("--check", path).exit_code == 1 and path.read_text() == MESSY
    assert fmt(path).exit_code == 0 and path.read_bytes() == TIDY.encode()
    assert fmt("--check", path).exit_code == 0
    assert path.stat().st_mode == mode and list(tmp_path.iterdir()) == [path]


def test_a_bad_file_is_reported_and_the_next_still_formatted(tmp_path):
    broken, good = tmp_path / "broken.likeso", tmp_path / "good.likeso"
    broken.write_text("transform f(x) =\n")
    good.write_text(MESSY)
    result = fmt(tmp_path / "missing", broken, good)
    assert result.exit_code == 1 and good.read_text() == TIDY
    assert "cannot read" in result.stderr and "broken.likeso:1:16: nothing follows" in result.stderr


def test_a_failed_write_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.likeso"
    path.write_text(MESSY)
    monkeypatch.setattr("os.fsync", full)
    assert "No space left" in fmt(path).stderr
    assert path.read_text() == MESSY and list(tmp_path.iterdir()) == [path]


def test_it_filters_without_loading_a_network_or_a_table_library():
    script = (
        "import atexit, sys; from likeso.cli import main;"
        "heavy = {'numpy', 'onnxruntime', 'polars', 'pandas', 'torch'};"
        "atexit.register(lambda: print(*heavy & set(sys.modules), end='')); main()"
    )
    command = [sys.executable, "-c", script, "fmt", "-"]
    done = subprocess.run(command, input=MESSY.encode(), capture_output=True, check=True)
    assert done.stdout == TIDY.encode()
