"""The comments of exported SQL: its header, and each rule in English."""

import os
from collections.abc import Sequence
from pathlib import Path

from likeso.export.sql.checking import can_check
from likeso.export.sql.columns import Column
from likeso.export.sql.layout import comment
from likeso.language.messages import counted
from likeso.language.printer import show_name, show_value
from likeso.language.sql.terms import Dialect

_NEEDS: dict[Dialect, str] = {
    "duckdb": "DuckDB 1.4 or later",
    "postgres": "PostgreSQL 15 or later, with ICU and a UTF-8 database",
    "spark": "Spark 4 or later",
}


def rule(column: Column) -> str:
    return f"{show_name(column.name)}: {column.english}"


def header(columns: Sequence[Column], path: str | os.PathLike[str], dialect: Dialect) -> str:
    source = show_value(Path(path).name)
    lines = [
        comment(f"Exported by likeso from {source}. Change that file and export again."),
        comment(f"For {_NEEDS[dialect]}. Where a rule does not apply, it gives NULL."),
        comment(_checked(columns, dialect)),
    ]
    for table in dict.fromkeys(table for column in columns for table in column.missing):
        lines.append(comment(f"Not checked on {show_value(table)}, which is missing."))
    concerned: dict[str, list[str]] = {}
    for column in columns:
        for caveat in column.expression.caveats:
            concerned.setdefault(caveat.words, []).append(show_name(column.name))
    if concerned:
        lines.append(comment("It may differ from likeso on:"))
    for words, names in concerned.items():
        which = f" (in {', '.join(names)})" if len(names) < len(columns) else ""
        lines.append(comment(f"- {words}{which}", hanging="  "))
    return "\n".join(lines)


def _checked(columns: Sequence[Column], dialect: Dialect) -> str:
    rows, checked = sum(each.rows for each in columns), sum(each.checked for each in columns)
    if not rows:
        return "Not checked: there are no examples and no rows of @data."
    if not can_check():
        return "Not checked: DuckDB is not installed."
    subject = "It gives" if dialect == "duckdb" else "Run in DuckDB, the same rules give"
    share = f"{checked:,} of " * (checked < rows)
    rest = "; DuckDB cannot stand in for the others" * (checked < rows)
    return (
        f"{subject} what likeso does for {share}the {counted(rows, 'value')}"
        f" from the examples and @data{rest}."
    )
