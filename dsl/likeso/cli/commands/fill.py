"""`likeso fill`"""

import csv
from pathlib import Path
from typing import Annotated

import typer

from likeso.cli import options


def fill(
    context: typer.Context,
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE",
            show_default=False,
            help="CSV, TSV, JSON Lines, Parquet or xlsx; with -e, lines of text. Default: stdin.",
        ),
    ] = Path("-"),
    column: Annotated[
        list[str] | None,
        typer.Option("--column", "-c", metavar="NAME", help="The column to complete. May repeat."),
    ] = None,
    example: Annotated[
        list[tuple[str, str]] | None,
        typer.Option(
            "--example",
            "-e",
            metavar="INPUT OUTPUT",
            help="Read lines, and write one for each. With several --column, write a table: "
            "OUTPUT then has a value for each, as a row of CSV. May repeat.",
        ),
    ] = None,
    output: options.Output = None,
    sources: Annotated[
        list[str] | None,
        typer.Option("--from", metavar="NAME", help="Learn from this column only. May repeat."),
    ] = None,
    guess: Annotated[
        bool, typer.Option("--guess", help="Ask nothing, and fill the doubtful cells too.")
    ] = False,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Add the transform to a .likeso file."),
    ] = None,
    sheet: options.Sheet = None,
    separator: options.Separator = None,
    encoding: options.Encoding = None,
) -> None:
    """Complete a column whose first few cells are typed in.

    At a terminal, it asks about the rows in doubt. With nobody to ask, it leaves them empty,
    lists them and exits 1. It ends with a review: a row of each kind that no example shows.

    \b
    Examples:
      likeso fill people.csv --column initials -o done.csv
      likeso fill people.xlsx --column initials -o people.xlsx --save people.likeso
      likeso fill -e 'Ada Lovelace' 'Lovelace, A.' < names.txt
      likeso fill access.log -c ip -c path -e '203.0.113.9 GET /a.css' 203.0.113.9,/a.css
    """
    columns = list(dict.fromkeys(column or []))
    if not (columns or example) or (example and (sources or len(columns) == 1)):
        context.fail("Give --column NAME to complete a table, or -e INPUT OUTPUT for lines.")
    if save and save.resolve() in (table.resolve(), output and output.resolve()):
        context.fail("--save names a .likeso file, not the table.")
    examples = [
        (line, tuple(*csv.reader([wanted.rstrip("\r\n")])) if columns else (wanted,))
        for line, wanted in example or []
    ]
    if columns and any(len(values) != len(columns) for _, values in examples):
        context.fail(f"Give {len(columns)} values after each line, with commas between them.")

    from likeso.cli.fill import Request, fill_table
    from likeso.cli.streams import check_output
    from likeso.tables.table import Reading

    reading = Reading(encoding=encoding, separator=separator, sheet=sheet)
    output = check_output(output)
    if not fill_table(
        Request(table, reading, columns, sources or [], examples, output, save, guess)
    ):
        raise typer.Exit(1)
