"""Spells users' texts and names for a dialect, so that they stay texts and names."""

import re
from collections.abc import Iterable, Mapping

import sqlglot
from sqlglot import exp

from likeso.errors import LikesoError
from likeso.language.messages import quoted
from likeso.language.sql import Sql
from likeso.language.sql.slots import Slot
from likeso.language.sql.terms import MARKER, Dialect

ENGINES: dict[Dialect, str] = {"duckdb": "DuckDB", "postgres": "PostgreSQL", "spark": "Spark"}

# PostgreSQL cuts a longer name short without an error.
_LONGEST_POSTGRES_NAME = 63
_CONTROL = re.compile(r"([\x00-\x1f\x7f-\x9f])")
# Spark puts its settings in the place of `${name}`, even inside quotes.
_CONTROL_OR_SETTING = re.compile(r"([\x00-\x1f\x7f-\x9f]|(?<=\$)\{)")


def spelled(written: str, sql: Sql, steps: Mapping[str, str]) -> str:
    """The SQL with its markers filled in. No variable hides a column, a step or another one."""
    taken = _columns(sql) | {step.partition(".")[0] for step in steps.values()}
    spellings = {}
    for marker in dict.fromkeys(MARKER.findall(written)):
        slot = sql.slots[marker]
        if slot.kind == "step":
            spellings[marker] = steps[marker]
        elif slot.kind == "variable":
            spellings[marker] = _new_name(slot.name, taken)
        elif slot.kind == "column":
            spellings[marker] = sql.as_text(identifier(slot.value, sql.dialect))
        else:
            spellings[marker] = _string(slot, sql.dialect)
    return MARKER.sub(lambda found: spellings[found[0]], written)


def step_names(markers: Iterable[str], sql: Sql) -> dict[str, str]:
    """Such as `_2_date`. Steps stand beside a table's columns, of which one may well be `_date`."""
    taken = _columns(sql)
    return {
        marker: _new_name(f"{number}_{sql.slots[marker].name}", taken)
        for number, marker in enumerate(markers, 1)
    }


def _columns(sql: Sql) -> set[str]:
    return {name.casefold() for name in sql.slots.columns}


def _new_name(wanted: str, taken: set[str]) -> str:
    """The underscore keeps it apart from every keyword."""
    name = stem = "_" + (re.sub(r"[^a-z0-9_]", "", wanted.lower())[:30] or "value")
    number = 1
    while name in taken:
        number += 1
        name = f"{stem}{number}"
    taken.add(name)
    return name


def _string(slot: Slot, dialect: Dialect) -> str:
    if slot.kind == "regex" and dialect == "spark" and not re.search(r"'|\\$|\$\{", slot.value):
        return f"r'{slot.value}'"
    return literal(slot.value, dialect)


def literal(text: str | None, dialect: Dialect) -> str:
    """On one line, with what cannot be seen as calls of `chr`."""
    if text is None:
        return "NULL"
    cuts = (_CONTROL_OR_SETTING if dialect == "spark" else _CONTROL).split(text)
    pieces = [
        f"chr({ord(piece)})" if index % 2 else exp.Literal.string(piece).sql(dialect)
        for index, piece in enumerate(cuts)
        if piece or not text
    ]
    return f"({' || '.join(pieces)})" if pieces[1:] else pieces[0]


def identifier(name: str, dialect: Dialect) -> str:
    """Always in quotes, so that it keeps its case and may be a keyword."""
    fault = None
    if not name or "\0" in name:
        fault = "is empty or holds U+0000"
    elif dialect == "postgres" and len(name.encode()) > _LONGEST_POSTGRES_NAME:
        fault = f"is longer than {_LONGEST_POSTGRES_NAME} bytes"
    elif dialect == "spark" and "${" in name:
        fault = "holds `${`"
    if fault:
        raise LikesoError(f"{ENGINES[dialect]} cannot use the name {quoted(name)}, which {fault}")
    return exp.to_identifier(name, quoted=True).sql(dialect)


def table_name(name: str, dialect: Dialect) -> str:
    """Dots part a schema from a table. Whatever is no such path is the name of one table."""
    parts = name.split(".")
    if re.search(r'["`]', name) or not all(parts):
        parts = _quoted_path(name, dialect) or [name]
    return ".".join(identifier(part, dialect) for part in parts)


def _quoted_path(name: str, dialect: Dialect) -> list[str] | None:
    try:
        tokens = sqlglot.tokenize(name, dialect)
    except sqlglot.TokenError:
        return None
    written = [name[token.start : token.end + 1] for token in tokens]
    is_path = ".".join(written[::2]) == name
    return [token.text for token in tokens[::2]] if is_path else None
