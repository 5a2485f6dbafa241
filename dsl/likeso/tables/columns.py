"""Reads columns whole, as `@data` and `likeso fill` need them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from likeso.language.tree import Row
from likeso.tables.errors import TableTooLarge, read_as
from likeso.tables.formats import format_of, open_table, size_of
from likeso.tables.table import Reading, Table

# Learning holds all rows in memory; `likeso run` streams, and has no such limits.
MOST_BYTES = 200_000_000
MOST_ROWS = 1_048_576
_ADVICE = "Learn from a sample of its rows; `likeso run` takes a table of any size."


class DataRow(NamedTuple):
    number: int
    """The row's number in the file, from 1, as a spreadsheet shows it."""
    cells: Row


def read_header(path: str | PathLike[str]) -> list[str]:
    """The names of a table's columns, from its first rows alone. Raises `TableError`."""
    with open_table(Path(path), Reading(glance=True)) as table:
        return [name.strip() for name in table.names if name.strip()]


def read_columns(path: str | PathLike[str], names: Sequence[str]) -> list[DataRow]:
    """The text in the named columns, for each row that is not empty. Raises `TableError`."""
    check_size(Path(path))
    with open_table(Path(path), Reading(wanted=names)) as table:
        return list(data_rows(table, [table.column(name) for name in names]))


def check_size(path: Path) -> None:
    size = size_of(path)
    if format_of(path) == "xlsx":
        with read_as("a workbook", path), ZipFile(path) as parts:
            size = sum(part.file_size for part in parts.infolist())
    if size > MOST_BYTES:
        raise TableTooLarge(f"{path.name} holds over {MOST_BYTES // 10**6} MB. {_ADVICE}")


def data_rows(table: Table[Any], columns: Sequence[int]) -> Iterator[DataRow]:
    count = characters = 0
    for batch in table.batches():
        rows = batch.rows(columns)
        count += len(rows)
        characters += sum(map(len, filter(None, chain.from_iterable(rows))))
        if count > MOST_ROWS:
            raise TableTooLarge(f"{table.path.name} has over {MOST_ROWS:,} rows. {_ADVICE}")
        if characters > MOST_BYTES:
            raise TableTooLarge(f"{table.path.name} unpacks to too much text. {_ADVICE}")
        yield from map(DataRow, batch.numbers, rows)
