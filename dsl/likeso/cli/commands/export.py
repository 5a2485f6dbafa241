"""`likeso export`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from likeso.errors import LikesoError

if TYPE_CHECKING:
    from likeso.language.document import Document
    from likeso.language.sql.terms import Dialect

_SQL_TARGETS = "--to duckdb, --to postgres or --to spark"


class Target(StrEnum):
    python = "python"
    duckdb = "duckdb"
    postgres = "postgres"
    spark = "spark"


def export(
    file: Annotated[Path, typer.Argument(help="A .likeso file in which no ? is left.")],
    to: Annotated[Target, typer.Option(help="What to write it for.")] = Target.python,
    table: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="For SQL: the table to select from, such as shop.orders."
        ),
    ] = None,
    dbt: Annotated[
        bool, typer.Option("--dbt", help="For SQL: write dbt macros, and the examples as tests.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="The file to write, or with --dbt the project's folder. Default: standard output.",
        ),
    ] = None,
) -> None:
    """Write a standalone Python module, a SQL query or dbt macros.

    The module has a function for each transform, and needs no likeso. The query selects the
    table's columns and one more for each output. A file with an error, a missing program or a
    failing example is refused, and so is a rule that the database cannot follow faithfully.

    \b
    Examples:
      likeso export orders.likeso -o orders.py
      likeso export orders.likeso --to duckdb --table orders -o orders.sql
      likeso export orders.likeso --to postgres --dbt -o my_project
    """
    from likeso.language.loading import read_source
    from likeso.language.parser import parse

    _check_options(to, table, dbt, output)
    document = parse(read_source(file))
    if output and output.exists() and output.samefile(file):
        raise LikesoError(f"{output} is the file to export; name another file after -o")
    if to is Target.python:
        from likeso.export import export as module_source

        _write(module_source(document, file), output)
    elif table is not None:
        from likeso.export.sql.select import select

        _write(select(document, file, cast("Dialect", to.value), table), output)
    else:
        _write_dbt(document, file, cast("Dialect", to.value), output)


def _check_options(to: Target, table: str | None, dbt: bool, output: Path | None) -> None:
    suffix = output.suffix.lower() if output else ""
    if to is Target.python:
        if dbt or table is not None or suffix == ".sql":
            raise LikesoError(f"SQL differs from one database to the next; add {_SQL_TARGETS}")
    elif dbt and table is not None:
        raise LikesoError("a dbt macro takes columns, and no table; leave out --table")
    elif dbt and output and not (output / "dbt_project.yml").is_file():
        raise LikesoError(
            f"{output} has no dbt_project.yml; with --dbt, -o names a project's folder"
        )
    elif not dbt and table is None:
        raise LikesoError("name the table to select from, like --table orders")
    elif not dbt and suffix in (".py", ".likeso"):
        raise LikesoError(f"--to {to} writes SQL; name a .sql file after -o")


def _write(text: str, output: Path | None) -> None:
    from likeso.language.saving import write_source

    if output is None:
        sys.stdout.buffer.write(text.encode())
    else:
        write_source(output, text)


def _write_dbt(document: "Document", file: Path, dialect: "Dialect", project: Path | None) -> None:
    from likeso.export.sql.dbt import dbt_files

    files = dbt_files(document, file, dialect)
    if project is None:
        _write("\n".join(f"-- {path}\n{text}" for path, text in files.items()), None)
        return
    for path, text in files.items():
        try:
            (project / path).parent.mkdir(exist_ok=True)
        except OSError as error:
            raise LikesoError(f"cannot write {project / path}: {error.strerror}") from None
        _write(text, project / path)
        typer.echo(f"Wrote {project / path}", err=True)
