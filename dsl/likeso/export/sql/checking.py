"""Runs an expression in DuckDB on the rows that a transform knows, and compares it with likeso."""

from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import regex

from likeso.export.sql.assembly import Output, as_query
from likeso.language.data_options import is_remote
from likeso.language.document import Transform
from likeso.language.messages import quoted
from likeso.language.program import Program
from likeso.language.shown import shown, shown_row
from likeso.language.sql import Caveat, Inexpressible
from likeso.language.sql.slots import Slots
from likeso.language.tree import Row, Value
from likeso.tables import MissingTable, Reading, read_table

_TABLE = "known"


class KnownRow(NamedTuple):
    cells: Row
    place: str


def can_check() -> bool:
    return find_spec("duckdb") is not None


def known_rows(transform: Transform, folder: Path) -> tuple[list[KnownRow], list[str]]:
    """The distinct rows of the examples, inputs and tables, and the tables that are not there."""
    places = {each.row: "an example" for each in transform.labelled}
    for row in transform.inputs:
        places.setdefault(row, "an `@input`")
    missing = []
    for data in transform.data:
        if is_remote(data.value):
            missing.append(data.value)
            continue
        reading = Reading(sheet=data.sheet, separator=data.separator, encoding=data.encoding)
        try:
            table = read_table(folder / data.value, transform.parameters, reading)
        except MissingTable:  # A table is often kept out of the repository.
            missing.append(data.value)
            continue
        name = quoted(data.value)
        for number, row in zip(table.numbers, table.rows, strict=True):
            places.setdefault(row, f"row {number} of {name}")
    return [KnownRow(*each) for each in places.items()], missing


def in_duckdb(query: str, parameters: tuple[str, ...], rows: list[Row]) -> list[Value]:
    import duckdb
    import pyarrow

    cells = zip(parameters, zip(*rows, strict=True), strict=True)
    table = pyarrow.table({name: pyarrow.array(column, pyarrow.string()) for name, column in cells})
    with duckdb.connect(config={"enable_external_access": False}) as connection:
        connection.register(_TABLE, table)
        try:
            return [row[-1] for row in connection.execute(query).fetchall()]
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            raise Inexpressible(f"DuckDB {duckdb.__version__} cannot run it: {cause}") from None


def check(
    program: Program, sql: str, slots: Slots, rows: list[KnownRow], skipped: Collection[Caveat]
) -> int:
    """How many rows were compared. Raises `Inexpressible` at the first that differs."""
    if skipped:
        finder = regex.compile("|".join(f"(?:{each.finds})" for each in skipped))
        rows = [row for row in rows if not any(finder.search(cell or "") for cell in row.cells)]
    if not (rows and can_check()):
        return 0
    query = as_query([Output("value", "", sql)], "duckdb", slots, _TABLE)
    given = in_duckdb(query, program.parameters, [row.cells for row in rows])
    for row, value in zip(rows, given, strict=True):
        try:
            wanted = program.output(row.cells)
        except TimeoutError:
            raise Inexpressible(f"the program takes too long on {row.place}") from None
        if value != wanted:
            raise Inexpressible(
                f"on {row.place}, {shown_row(row.cells)}, the SQL gives"
                f" {shown(value)} in DuckDB, where likeso gives {shown(wanted)}"
            )
    return len(rows)
