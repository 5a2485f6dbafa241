"""Files for a dbt project: a macro for each output, and its examples as a test."""

import os
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from likeso.export.sql.assembly import as_expression
from likeso.export.sql.columns import Column, columns
from likeso.export.sql.comments import header, rule
from likeso.export.sql.layout import INDENT, comment
from likeso.export.sql.spelling import literal
from likeso.language.document import Document
from likeso.language.sql import Sql
from likeso.language.sql.slots import Slots
from likeso.language.sql.terms import Dialect

# Jinja's own words, which cannot name a parameter.
_RESERVED = "and or not in is if else true false none self caller varargs kwargs".split()  # noqa: SIM905
_JINJA = re.compile(r"\{[{%#]")
_PLACE = re.compile("\0(\\w+)\0")


def dbt_files(
    document: Document, path: str | os.PathLike[str], dialect: Dialect
) -> dict[PurePosixPath, str]:
    """By their paths in the project. Raises `LikesoError`."""
    found = columns(document, path, dialect, slots := Slots())
    # In dbt, a project's macro replaces a built-in one of its name, such as `split_part`.
    macros = _jinja_names(f"likeso_{each.name}" for each in found)
    files = {}
    for column in found:
        macro = macros[f"likeso_{column.name}"]
        about = _as_text(f"{header([column], path, dialect)}\n{comment(f'{rule(column)}.')}")
        written = _macro(macro, column, dialect, slots)
        files[PurePosixPath("macros", f"{macro}.sql")] = f"{about}\n{written}"
        if column.transform.labelled:
            files[PurePosixPath("tests", f"{macro}_examples.sql")] = _test(macro, column, dialect)
    return files


def _jinja_names(names: Iterable[str]) -> dict[str, str]:
    """Distinct even where files' names ignore case."""
    chosen: dict[str, str] = {}
    for name in names:
        new = re.sub(r"^(?=\d)|[^a-z0-9_]", "_", name.lower())
        while new in _RESERVED or new in chosen.values():
            new += "_"
        chosen[name] = new
    return chosen


def _as_text(sql: str) -> str:
    """With whatever Jinja would run written as a string for it to print."""
    return _JINJA.sub(lambda found: f"{{{{ '{found[0]}' }}}}", sql)


def _macro(name: str, column: Column, dialect: Dialect, slots: Slots) -> str:
    parameters = _jinja_names(column.transform.parameters)
    sql = column.expression.sql
    body = as_expression(sql, dialect, slots, lambda each: f"\0{parameters[each]}\0")
    body = _PLACE.sub(r"{{ \1 }}", _as_text(body))
    signature = f"{name}({', '.join(parameters.values())})"
    return f"{{% macro {signature} -%}}\n{body}\n{{%- endmacro %}}\n"


def _test(macro: str, column: Column, dialect: Dialect) -> str:
    """dbt's test passes if it selects no row."""
    inputs = [f"input_{index + 1}" for index in range(len(column.transform.parameters))]
    as_text = Sql(dialect).as_text
    rows = [
        ", ".join(
            literal(cell, dialect) if cell else as_text(literal(cell, dialect)) for cell in row
        )
        for row in ((*each.row, *each.outputs) for each in column.transform.labelled)
    ]
    values = _as_text(",\n".join(f"{INDENT * 2}({row})" for row in rows))
    call = f"{{{{ {macro}({', '.join(map(repr, inputs))}) }}}}"
    return (
        f"{comment(f'The examples on which {macro} is wrong. Exported by likeso.')}\n"
        f"SELECT *\nFROM (\n{INDENT}VALUES\n{values}\n"
        f") AS examples ({', '.join(inputs)}, wanted)\n"
        f"WHERE {call} IS DISTINCT FROM wanted\n"
    )
