"""A file's outputs as SQL expressions, checked and ready to be put into a statement or a macro."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from likeso.export.sql.checking import KnownRow, check, known_rows
from likeso.export.sql.spelling import ENGINES
from likeso.export.sql.translate import translate
from likeso.language.document import Block, Document, Transform
from likeso.language.english import describe
from likeso.language.loading import all_checked, error_at
from likeso.language.messages import printable, quoted
from likeso.language.program import Program
from likeso.language.sql import Caveat, Inexpressible, Sql
from likeso.language.sql.slots import Slots
from likeso.language.sql.terms import Dialect


class Expression(NamedTuple):
    sql: str
    """With markers, which its slots explain."""
    caveats: tuple[Caveat, ...]


class Column(NamedTuple):
    name: str
    transform: Transform
    """With this one output."""
    english: str
    expression: Expression
    rows: int
    """How many rows the examples, inputs and tables have."""
    checked: int
    """On how many of them DuckDB was seen to agree with likeso."""
    missing: tuple[str, ...] = ()
    """The tables that are not there."""


def expression(
    program: Program, dialect: Dialect, slots: Slots, samples: Sequence[str] = ()
) -> Expression:
    """Raises `Inexpressible`."""
    sql = Sql(dialect, samples, slots)
    return Expression(translate(program, sql), tuple(sql.caveats))


def columns(
    document: Document, path: str | os.PathLike[str], dialect: Dialect, slots: Slots
) -> list[Column]:
    """Raises `LikesoError` at whatever cannot run, cannot be said, or gives another value."""
    found = []
    for block, _ in all_checked(path, document):
        rows, missing = known_rows(block.transform, Path(path).parent)
        for output in block.transform.by_output:
            try:
                column = _column(output, dialect, slots, rows)
            except Inexpressible as refusal:
                raise _refused(path, document, block, output, dialect, refusal) from None
            found.append(column._replace(missing=tuple(missing)))
    return found


def _column(output: Transform, dialect: Dialect, slots: Slots, rows: list[KnownRow]) -> Column:
    program = output.program
    assert program
    samples = [cell for row in rows for cell in row.cells if cell]
    written = expression(program, dialect, slots, samples)
    try:
        stand_in = expression(program, "duckdb", own_slots := Slots(), samples)
    except Inexpressible:
        checked = 0
    else:
        # On text where only one of two engines may differ, it says nothing about the other.
        apart = set(written.caveats) ^ set(stand_in.caveats)
        checked = check(program, stand_in.sql, own_slots, rows, apart)
    english = describe(program.body, program.parameters)
    return Column(output.outputs[0], output, english, written, len(rows), checked)


def _refused(
    path: object,
    document: Document,
    block: Block,
    output: Transform,
    dialect: Dialect,
    refusal: Inexpressible,
) -> Exception:
    blamed = f", because of `{refusal.operator}`" if refusal.operator else ""
    message = (
        f"{quoted(output.outputs[0])} cannot be exported to {ENGINES[dialect]}{blamed}:"
        f" {printable(str(refusal))}. `likeso run` and `--to python` take any program."
    )
    return error_at(path, document, block.at(output.body_span), message)
