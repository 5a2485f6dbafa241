"""`likeso fill`"""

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
        str | None,
        typer.Option("--column", "-c", metavar="NAME", help="The column to complete."),
    ] = None,
    example: Annotated[
        list[tuple[str, str]] | None,
        typer.Option(
            "--example", "-e", metavar="INPUT OUTPUT", help="Read and write lines. May repeat."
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
    lists them and exits 1.

    \b
    Examples:
      likeso fill people.csv --column initials -o done.csv
      likeso fill people.xlsx --column initials -o people.xlsx --save people.likeso
      likeso fill -e 'Ada Lovelace' 'Lovelace, A.' < names.txt
    """
    if (column is None) == (example is None) or (example and sources):
        context.fail("Give --column NAME to complete a table, or -e INPUT OUTPUT for lines.")
    if save and save.resolve() in (table.resolve(), output and output.resolve()):
        context.fail("--save names a .likeso file, not the table.")

    from likeso.cli.fill import Request, fill_lines, fill_table
    from likeso.cli.streams import check_output
    from likeso.tables.table import Reading

    reading = Reading(encoding=encoding, separator=separator, sheet=sheet)
    request = Request(table, reading, check_output(output), save, guess)
    if example:
        complete = fill_lines(request, example)
    else:
        complete = fill_table(request, column or "", sources or [])
    if not complete:
        raise typer.Exit(1)
