"""Writes a CSV or TSV file from a table of another format."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, BinaryIO

from likeso.tables.cells import as_text
from likeso.tables.delimited.dialect import Dialect
from likeso.tables.table import Columns
from likeso.tables.text import encoded


def write(out: BinaryIO, names: Sequence[str], batches: Iterable[Columns], separator: str) -> None:
    """A new file, in UTF-8."""
    dialect = Dialect(separator)
    for columns in chain([[[name] for name in names]], batches):
        written = [dialect.written(_as_texts(cells)) for cells in columns]
        lines = [*map(separator.join, zip(*written, strict=True)), ""]
        out.write(encoded("\n".join(lines), "utf-8"))


def _as_texts(cells: Sequence[Any]) -> list[str]:
    return [cell if type(cell) is str else as_text(cell) or "" for cell in cells]
