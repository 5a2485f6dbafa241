"""`likeso new`"""

import json
from itertools import count, islice
from pathlib import Path
from typing import Annotated

import typer

from likeso.errors import LikesoError

# A column's first value is looked for in this many batches, so a huge table is no slower.
_BATCHES_READ = 10


def new(
    table: Annotated[Path, typer.Argument(help="A CSV, TSV, JSON Lines, Parquet or Excel file.")],
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column to transform.")
    ] = None,
    becomes: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What its first value should become.")
    ] = None,
    listing: Annotated[
        bool, typer.Option("--list", help="Only print the columns and their first values, as JSON.")
    ] = False,
) -> None:
    """Start a .likeso file from a column of a table.

    The file is written beside the table, under a name that is not taken, and its path is printed.

    \b
    Examples:
      likeso new orders.csv --list
      likeso new orders.csv --column reference --becomes 123
    """
    if listing:
        typer.echo(json.dumps([{"name": name, "first": first} for name, first in _firsts(table)]))
    elif column is None or becomes is None:
        raise typer.BadParameter("give both --column and --becomes, or --list")
    else:
        typer.echo(_create(table, _source(table, column, becomes)))


def _firsts(path: Path, *wanted: str) -> list[tuple[str, str]]:
    """The name and first value of the wanted columns, or of all. Empty columns are left out."""
    from likeso.tables.formats import open_table
    from likeso.tables.table import Reading

    with open_table(path, Reading(wanted=wanted)) as table:
        columns = [table.column(name) for name in wanted] or range(len(table.names))
        batches = list(islice(table.batches(), _BATCHES_READ))
        firsts = []
        for index in columns:
            texts = (text for batch in batches for text in batch.texts(index))
            first = next((text for text in texts if text and text.strip()), None)
            if first and (name := table.names[index].strip()):
                firsts.append((name, first))
    if not firsts:
        where = f" in column {json.dumps(wanted[0])}" if wanted else ""
        raise LikesoError(f"{path.name} has no value{where} near its top to make an example of.")
    return firsts


def _source(table: Path, column: str, becomes: str) -> bytes:
    import regex

    from likeso.language.printer import show_name, show_value

    [(parameter, first)] = _firsts(table, column)
    name = "_".join(["clean", *regex.findall(r"[\p{L}\p{M}\p{N}]+", parameter.lower())])
    return (
        f"@data {show_value(table.name)}\n"
        f"@example {show_value(first)} -> {show_value(becomes)}\n"
        f"transform {show_name(name)}({show_name(parameter)}) = ?\n"
    ).encode()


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
