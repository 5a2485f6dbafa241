"""What `likeso new` does: starts a .likeso file from a column of a table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any

from likeso.analysis.table_files import output_name
from likeso.cli.terminal import say
from likeso.errors import LikesoError
from likeso.filling.data_statement import data_statement
from likeso.language.printer import show_example, show_header, show_value
from likeso.tables.formats import open_table
from likeso.tables.table import Reading, Table

# A column's first value is looked for in this many batches, so a huge table is no slower.
_BATCHES_READ = 10


def list_columns(path: Path, reading: Reading) -> list[dict[str, str]]:
    with open_table(path, reading) as table:
        firsts = _first_values(table, range(len(table.names)))
    return [{"name": name, "first": first} for name, first in firsts]


def start_file(
    path: Path, reading: Reading, column: str | None, values: Sequence[str], names: Sequence[str]
) -> Path:
    """The column's first value is to give the `values`, which have `names` if they are several."""
    with open_table(path, replace(reading, wanted=[column] if column else [])) as table:
        if not column and len(table.names) > 1:
            raise LikesoError(f"{path.name} has several columns. Choose one with --column.")
        [(parameter, first)] = _first_values(table, [table.column(column) if column else 0])
        data = data_statement(table, reading, path.parent)
    name = output_name(parameter)
    if len(names) == 1:
        name, names = names[0], ()
    header = show_header(name, [parameter], names)
    return _create(path, f"{data}\n{show_example([first], values)}\n{header} ?\n".encode())


def _first_values(table: Table[Any], columns: Sequence[int]) -> list[tuple[str, str]]:
    """The name and first value of each column. Empty columns are left out."""
    if table.note:
        say(table.note)
    found: dict[int, str] = {}
    for batch in islice(table.batches(), _BATCHES_READ):
        for index in set(columns) - found.keys():
            if first := next((text for text in batch.texts(index) if text and text.strip()), None):
                found[index] = first
        if len(found) == len(columns):
            break
    named = [(table.names[index].strip(), first) for index, first in sorted(found.items())]
    if not (firsts := [(name, first) for name, first in named if name]):
        where = f" in column {show_value(table.names[columns[0]])}" if len(columns) == 1 else ""
        raise LikesoError(
            f"{table.path.name} has no value{where} near its top to make an example of."
        )
    return firsts


def _create(table: Path, source: bytes) -> Path:
    """Writes `orders.likeso`, or else `orders-2.likeso`, and so on."""
    numbers = count(2)
    path = table.with_suffix(".likeso")
    while True:
        try:
            with path.open("xb") as file:
                file.write(source)
            return path
        except FileExistsError:
            path = table.with_name(f"{table.stem}-{next(numbers)}.likeso")
