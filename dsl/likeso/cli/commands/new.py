"""`likeso new`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from likeso.cli import options


def new(
    context: typer.Context,
    table: Annotated[
        Path, typer.Argument(help="CSV, TSV, JSON Lines, Parquet, xlsx, or text such as a log.")
    ],
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The column to transform, if there are several."),
    ] = None,
    becomes: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="What its first value should become. May repeat."),
    ] = None,
    name: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="The new column for each --becomes."),
    ] = None,
    listing: Annotated[
        bool, typer.Option("--list", help="Only print the columns and their first values, as JSON.")
    ] = False,
    sheet: options.Sheet = None,
    separator: options.Separator = None,
    encoding: options.Encoding = None,
) -> None:
    """Start a .likeso file from a column of a table.

    The file is written beside the table, under a name that is not taken, and its path is printed.

    \b
    Examples:
      likeso new orders.csv --list
      likeso new orders.csv --column reference --becomes 123
      likeso new access.log --name ip --becomes 203.0.113.9 --name path --becomes /a.css
    """
    values, names = becomes or [], name or []
    if not (listing or values):
        context.fail("Give --becomes TEXT, or --list.")
    if (names or len(values) > 1) and not len(values) == len(names) == len({*names} - {""}):
        context.fail("Give each --becomes a --name of its own.")

    from likeso.cli.new import list_columns, start_file
    from likeso.tables.table import Reading

    reading = Reading(encoding=encoding, separator=separator, sheet=sheet)
    if listing:
        typer.echo(json.dumps(list_columns(table, reading)))
    else:
        typer.echo(start_file(table, reading, column, values, names))
