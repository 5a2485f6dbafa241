"""`likeso run`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from likeso.cli import options


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .likeso file.")],
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE", help="CSV, TSV, JSON Lines, Parquet, xlsx or text; - for stdin."
        ),
    ],
    output: options.Output = None,
    transform: Annotated[
        list[str] | None,
        typer.Option("--transform", "-t", metavar="NAME", help="Run only this one. May repeat."),
    ] = None,
    on_failure: Annotated[
        Literal["empty", "copy", "stop"] | None,
        typer.Option(
            help="Where a program fails, or a row has a unit, sign or the like that no example "
            "shows: leave the cell empty, copy the first input, or stop and "
            "write no file. Default: leave it and exit 1."
        ),
    ] = None,
    strict: Annotated[
        bool,
        typer.Option(
            "--strict", help="Exit 1 on rows that are not to be trusted, even with --on-failure."
        ),
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a column that has an output's name.")
    ] = False,
    sheet: options.Sheet = None,
    separator: options.Separator = None,
    encoding: options.Encoding = None,
) -> None:
    """Add a column to a table for each output of the transforms.

    \b
    Examples:
      likeso run orders.likeso orders.csv -o clean.csv
      likeso run orders.likeso orders.xlsx -o orders.xlsx -t order_id
      likeso run orders.likeso orders.csv --on-failure empty -o clean.parquet
      likeso run request.likeso access.log -o requests.csv
    """
    from likeso.cli.run import run_file
    from likeso.cli.streams import check_output
    from likeso.tables.table import Reading

    reading = Reading(encoding=encoding, separator=separator, sheet=sheet)
    names, output = transform or [], check_output(output)
    if not run_file(file, names, table, reading, output, on_failure, overwrite, strict):
        raise typer.Exit(1)
