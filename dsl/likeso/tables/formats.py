"""Opens a table in the format that its extension names."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Literal

from likeso.tables.errors import MissingTable, NotARegularFile, UnreadableTable
from likeso.tables.table import Reading, Table

Format = Literal["csv", "tsv", "jsonl", "parquet", "xlsx"]

_FORMATS: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
}
_NOT_SUPPORTED = {
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], "Use .xlsx."),
    **dict.fromkeys([".gz", ".zip", ".bz2", ".xz", ".zst"], "Use a file that is not compressed."),
    ".json": "Use .jsonl, with one object on each line.",
}


def format_of(path: Path) -> Format | None:
    """`None` for an extension that says nothing, such as `.txt`."""
    suffix = path.suffix.lower()
    if suffix in _NOT_SUPPORTED:
        raise UnreadableTable(f"The {suffix} format is not handled. {_NOT_SUPPORTED[suffix]}")
    return _FORMATS.get(suffix)


def size_of(path: Path) -> int:
    """The size of a regular file. Anything else is refused unopened, since a pipe would hang."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise MissingTable(f"There is no file {path}.") from None
    except OSError as error:
        raise UnreadableTable(f"{path} cannot be read: {error.strerror}.") from None
    if not stat.S_ISREG(status.st_mode):
        raise NotARegularFile(f"{path} is not a regular file. Give the path of one table.")
    return status.st_size


@contextmanager
def open_table(path: Path, reading: Reading) -> Iterator[Table[Any]]:
    size_of(path)
    kind = None if reading.as_lines else format_of(path)
    try:
        file = path.open("rb", buffering=1 << 16)
    except OSError as error:
        raise UnreadableTable(f"{path} cannot be read: {error.strerror}.") from None
    with file:
        if kind == "parquet":
            from likeso.tables.parquet import Parquet

            yield Parquet(path, file, reading)
        elif kind == "xlsx":
            from likeso.tables.workbook import Workbook

            yield Workbook(path, file, reading)
        elif kind == "jsonl":
            from likeso.tables.jsonlines import JsonLines

            yield JsonLines(path, file, reading)
        else:
            yield _text_table(path, file, reading, kind)


def _text_table(path: Path, file: BinaryIO, reading: Reading, kind: Format | None) -> Table[Any]:
    from likeso.tables.delimited import Delimited
    from likeso.tables.raw_text import RawText

    if kind is None and not reading.separator:
        text = RawText(path, file, reading)
        if reading.as_lines or text.is_meant(reading.wanted):
            return text
    return Delimited(path, file, reading, "\t" if kind == "tsv" else ",")
