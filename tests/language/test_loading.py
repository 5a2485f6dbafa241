import os

import pytest

import likeso
from likeso.errors import LikesoError
from likeso.language.limits import LARGEST_FILE

FILE = """\
@example "a_1" -> "1"
@example "" -> ""
transform tail(x) = split(x, "_", -1)
transform hole(x) = ?
transform broken(x) = uper(x)
@example "a" -> "b"
transform wrong(x) = x
transform twice(x) = x
transform twice(x) = upper(x)
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.likeso").write_text(FILE, encoding="utf-8-sig")
    return tmp_path / "a.likeso"


def test_the_sound_transforms_work(path):
    loaded = likeso.load(str(path))
    assert list(loaded) == ["tail", "hole", "broken", "wrong", "twice"]
    assert loaded["tail"]("x_9") == "9" and loaded["tail"](None) is None
    assert "hole" in loaded and loaded.get("other") is None
    with pytest.raises(TypeError):
        loaded["new"] = loaded["tail"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hole", ":4:21: `hole` has no program yet"),
        ("broken", ":5:23: no operator"),
        ("wrong", ':6:1: `wrong` gives "a" where this example wants "b"'),
        ("twice", "already a transform"),
        ("tial", "did you mean `tail`"),
    ],
)
def test_the_others_raise_when_taken(path, name, words):
    loaded = likeso.load(path)
    with pytest.raises(LikesoError, match=words):
        loaded[name]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (FILE.encode("utf-16"), "save the file as UTF-8"),
        ("#\n# é".encode("cp1252"), ":2: this is not UTF-8"),
        (b" " * (LARGEST_FILE + 1), "larger than"),
        (b"id,name\n1,a\n", "belongs to no transform"),
    ],
    ids=range(4),
)
def test_other_content_is_refused(path, content, words):
    path.write_bytes(content)
    with pytest.raises(LikesoError, match=words):
        likeso.load(path)


def test_only_regular_files_are_read(tmp_path):
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
    for path in tmp_path, tmp_path / "pipe", tmp_path / "missing":
        with pytest.raises(LikesoError, match=r"not a regular file|cannot read"):
            likeso.load(path)
