"""A file's bytes as lines of text, and back."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from likeso.tables.errors import TableError, UnreadableTable

BOM = "\ufeff"
_BLOCK_BYTES = 1 << 16
# What Excel and Notepad save. Left to choose among all encodings, a detector errs on short files.
_SAVED_AS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)


def encoding_of(file: BinaryIO, given: str | None = None, *, glance: bool = False) -> str:
    """The given encoding, or that of the first block of the file that is not plain ASCII."""
    file.seek(0)
    blocks = iter(lambda: file.read(_BLOCK_BYTES) + file.readline(_BLOCK_BYTES), b"")
    if not given and (sample := next((b for b in blocks if glance or not b.isascii()), None)):
        import chardet

        given = chardet.detect(sample, include_encodings=_SAVED_AS)["encoding"]
    try:
        name = codecs.lookup(given or "utf-8").name
        "".encode(name)
    except (LookupError, UnicodeError):
        raise TableError(f"{given} is not an encoding. Try utf-8 or windows-1252.") from None
    # These codecs leave a byte-order mark in the text, so that it is written back as it was.
    if name == "utf-16":
        file.seek(0)
        return "utf-16-be" if file.read(2) == codecs.BOM_UTF16_BE else "utf-16-le"
    return name.removesuffix("-sig")


def encoding_note(path: Path, encoding: str, given: str | None) -> str | None:
    if given or encoding.startswith("utf"):
        return None
    return f"Read {path.name} as {encoding}. If that is wrong, give --encoding."


@contextmanager
def decoded(path: Path, file: BinaryIO, encoding: str) -> Iterator[io.TextIOWrapper]:
    """The file's text from its start, with its line ends as they are."""
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, newline="")
    try:
        yield text
    except UnicodeDecodeError:
        raise UnreadableTable(
            f"{path.name} is not all {encoding} text. Save it as UTF-8, or give --encoding."
        ) from None
    finally:
        if not file.closed:
            text.detach()


def encoded(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        raise TableError(
            f"The table's encoding, {encoding}, has no {text[error.start]!a} for the output. "
            "Save the table as UTF-8, or leave out -o: standard output is UTF-8."
        ) from None


def split_end(line: str) -> tuple[str, str]:
    """A line without its line end, and that end."""
    body = line.rstrip("\r\n")
    return body, line[len(body) :]
