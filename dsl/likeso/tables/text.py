"""A file's bytes as lines of text, and back."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TextIO

from likeso.tables.errors import TableError, TableTooLarge, UnreadableTable
from likeso.tables.header import HEAD_ROWS
from likeso.tables.table import OwnBatch, Reading, Table

BOM = "\ufeff"
# Above any real row. A quote that is never closed stops here, and not at the end of the memory.
LONGEST_ROW = 10_000_000
# A batch is about this many characters, so that wide rows take no more memory than narrow ones.
BATCH_CHARACTERS = 500_000
_SAMPLE_BYTES = 1 << 16
# Some exports pad text with NULs. With other control characters among them, it is no text.
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")


def encoding_of(file: BinaryIO, given: str | None = None, *, glance: bool = False) -> str:
    """The given encoding, or chardet's guess at the first stretch that is not plain ASCII."""
    file.seek(0)
    samples: Iterator[bytes] = iter(
        lambda: file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES), b""
    )
    if glance:
        samples = islice(samples, 1)
    telling = (each for each in samples if not each.isascii() or b"\0" in each)
    if not given and (sample := next(telling, None)):
        import chardet

        era = chardet.EncodingEra.MODERN_WEB
        given = chardet.detect(sample, encoding_era=era, prefer_superset=True)["encoding"]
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
            self.guessed = {"encoding": self.encoding}
            self.note = f"Read {path.name} as {self.encoding}. If that is wrong, give --encoding."

    def lines(self) -> AbstractContextManager[TextIO]:
        return decoded(self.path.name, self.file, self.encoding)

    def each_line(self, text: TextIO) -> Iterator[str]:
        while line := text.readline(LONGEST_ROW):
            if len(line) == LONGEST_ROW:
                raise TableTooLarge(
                    f"A row of {self.path.name} has over {LONGEST_ROW:,} characters. Is it a table?"
                )
            yield line

    def blocks(self, text: TextIO) -> Iterator[str]:
        """The rest of the text, in batches of whole lines."""
        while block := text.read(BATCH_CHARACTERS) + next(self.each_line(text), ""):
            yield block

    def first_lines(self) -> list[str]:
        """Enough to find the header in, even if some cells take several."""
        with self.lines() as text:
            lines = list(islice(self.each_line(text), 2 * HEAD_ROWS))
        if lines and "\0" in lines[0] and _CONTROL.search(lines[0]):
            raise UnreadableTable(
                f"{self.path.name} is not CSV or other text. "
                "Give it its format's extension, such as .xlsx."
            )
        return lines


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
