"""Reads columns whole, as `@data` and `likeso fill` need them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from likeso.language.tree import Row
from likeso.tables.errors import TableTooLarge, read_as
from likeso.tables.formats import format_of, open_table, size_of
from likeso.tables.table import Reading, Table

# Learning holds all rows in memory; `likeso run` streams, and has no such limits.
MOST_BYTES = 200_000_000
MOST_ROWS = 1_048_576
_ADVICE = "Learn from a sample of its rows; `likeso run` takes a table of any size."


class TableRows(NamedTuple):
    """Some columns of a table, without its empty rows."""

    numbers: list[int]
    """Each row's number in the file, from 1, as a spreadsheet shows it."""
    rows: list[Row]
    guessed: Mapping[str, str]
    """The options of reading that are a guess, such as the encoding, with the value taken."""
    types: Sequence[set[type]] = ()
    """For each column whose types were asked for, those of its cells that are not blank."""


def read_header(path: str | PathLike[str], reading: Reading | None = None) -> list[str]:
    """The names of a table's columns, from its first rows alone. Raises `TableError`."""
    with open_table(Path(path), replace(reading or Reading(), glance=True)) as table:
        return [name.strip() for name in table.names if name.strip()]


def read_table(
    path: str | PathLike[str], names: Sequence[str], reading: Reading | None = None
) -> TableRows:
    """The text in the named columns. Raises `TableError`."""
    check_size(Path(path))
    with open_table(Path(path), replace(reading or Reading(), wanted=names)) as table:
        return table_rows(table, [table.column(name) for name in names])


def check_size(path: Path) -> None:
    size = size_of(path)
    if format_of(path) == "xlsx":
        from likeso.tables.workbook.package import open_zip

        with read_as("a workbook", path), path.open("rb") as file:
            size = sum(part.file_size for part in open_zip(file, path.name).infolist())
    if size > MOST_BYTES:
        raise TableTooLarge(f"{path.name} holds over {MOST_BYTES // 10**6} MB. {_ADVICE}")


def table_rows(table: Table[Any], columns: Sequence[int], typed: Sequence[int] = ()) -> TableRows:
    """The text in some columns, and the types in the `typed` ones, in one pass."""
    numbers: list[int] = []
    rows: list[Row] = []
    types: list[set[type]] = [set() for _ in typed]
    characters = 0
    for batch in table.batches():
        cells = list(map(batch.texts, columns))
        numbers += batch.numbers
        rows += zip(*cells, strict=True)
        for own, column in zip(types, map(batch.cells, typed), strict=True):
            own.update(type(cell) for cell in column if not isinstance(cell, str) or cell.strip())
        characters += sum(map(len, filter(None, chain.from_iterable(cells))))
        if len(rows) > MOST_ROWS:
            raise TableTooLarge(f"{table.path.name} has over {MOST_ROWS:,} rows. {_ADVICE}")
        if characters > MOST_BYTES:
            raise TableTooLarge(f"{table.path.name} unpacks to too much text. {_ADVICE}")
    return TableRows(numbers, rows, table.guessed, types)
