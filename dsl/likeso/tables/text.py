"""A file's bytes as lines of text, and back."""

import codecs
import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from likeso.tables.errors import TableError, UnreadableTable
from likeso.tables.table import OwnBatch, Reading, Table

BOM = "\ufeff"
_BLOCK_BYTES = 1 << 16
# What Excel and Notepad save. Left to choose among all encodings, a detector errs on short files.
_SAVED_AS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)
# Far the commonest code page. On a few Western accents, others score up to 2.7 times as high.
_ODDS: dict[str | None, int] = {"Windows-1252": 3}


def encoding_of(file: BinaryIO, given: str | None = None, *, glance: bool = False) -> str:
    """The given encoding, or that of the first block of the file that is not plain ASCII."""
    file.seek(0)
    blocks = iter(lambda: file.read(_BLOCK_BYTES) + file.readline(_BLOCK_BYTES), b"")
    if not given and (sample := next((b for b in blocks if glance or not b.isascii()), None)):
        import chardet

        found = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_SAVED_AS)
        given = max(found, key=lambda e: e["confidence"] * _ODDS.get(e["encoding"], 1))["encoding"]
    try:
        name = codecs.lookup(given or "utf-8").name
        "".encode(name)
    except (LookupError, UnicodeError):
        raise TableError(f"{given} is not an encoding. Try utf-8 or windows-1252.") from None
    # These codecs leave a byte-order mark in the text, so that none is added in writing.
    if name in ("utf-16", "utf-32"):
        file.seek(0)
        return name + ("-be" if codecs.BOM_UTF16_BE in file.read(4) else "-le")
    return name.removesuffix("-sig")


@contextmanager
def decoded(name: str, file: BinaryIO, encoding: str) -> Iterator[TextIO]:
    """The file's lines from its start, with their line ends and without a byte-order mark."""
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, newline="")
    try:
        if text.read(1) != BOM:
            text.seek(0)
        yield text
    except UnicodeDecodeError:
        raise UnreadableTable(
            f"{name} is not all {encoding} text. Save it as UTF-8, or give --encoding."
        ) from None
    finally:
        if not file.closed:
            text.detach()


class TextTable(Table[OwnBatch]):
    def __init__(self, path: Path, file: BinaryIO, reading: Reading) -> None:
        super().__init__(path, file)
        self.encoding = encoding_of(file, reading.encoding, glance=reading.glance)
        self.saved_as, self.mark = self.encoding, b""
        """The encoding and the byte-order mark that `rewrite` writes: the file's own."""
        if self.encoding.startswith("utf"):
            file.seek(0)
            mark = BOM.encode(self.encoding)
            self.mark = mark if file.read(len(mark)) == mark else b""
        elif not reading.encoding:
            self.note = f"Read {path.name} as {self.encoding}. If that is wrong, give --encoding."

    def lines(self) -> AbstractContextManager[TextIO]:
        return decoded(self.path.name, self.file, self.encoding)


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
