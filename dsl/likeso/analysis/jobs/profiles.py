"""Reads and profiles a job's tables, once for as long as they stay the same."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import LRUCache, cached

from likeso.ambiguity.confidence.representatives import representatives
from likeso.analysis.jobs.job import DataFile
from likeso.language.tree import Row
from likeso.rows import is_blank
from likeso.tables import MissingTable, TableError, read_table

# Tables are kept up to about this much memory: two of a million rows.
_KEPT_BYTES = 400_000_000
# What Python needs for a row, and for each of its cells, beside their text.
_OBJECT_BYTES = 70


@dataclass(frozen=True)
class Profile:
    """The distinct rows of a table, in order."""

    rows: Sequence[Row]
    counts: Sequence[int]
    numbers: Sequence[int]
    """Where each row first stands."""
    sample: dict[int, int]
    """By index, the rows to learn on, each with how many rows it stands for."""
    total: int
    blank: int
    guessed: dict[str, str]
    """The options of `@data` that were guessed."""
    size: int
    """Roughly, in bytes of memory."""


def _size(tables: tuple[Profile | TableError, ...]) -> int:
    """The latest tables are kept however large they are."""
    sizes = (each.size for each in tables if isinstance(each, Profile))
    return min(sum(sizes, start=_KEPT_BYTES // 1000), _KEPT_BYTES)


_kept: LRUCache[object, tuple[Profile | TableError, ...]] = LRUCache(_KEPT_BYTES, _size)


@cached(_kept)
def profiles(
    files: tuple[DataFile, ...], columns: tuple[str, ...]
) -> tuple[Profile | TableError, ...]:
    """For each file, its profile or why it has none."""
    found: list[Profile | TableError] = []
    for file in files:
        try:
            found.append(_profile(file, columns))
        except TableError as error:
            # Its traceback would hold on to all that was read.
            error.__context__ = error.__cause__ = None
            found.append(error.with_traceback(None))
    return tuple(found)


def _profile(file: DataFile, columns: tuple[str, ...]) -> Profile:
    if file.is_remote:
        raise TableError("`@data` takes a local file, not an address. Download the table first.")
    if file.path is None or file.stamp is None:
        raise MissingTable
    table = read_table(file.path, columns, file.reading)
    counts = Counter(table.rows)
    numbers, rows = array("q"), list(counts)
    # The distinct rows are the very objects that were met first, in the same order.
    for number, row in zip(table.numbers, table.rows, strict=True):
        if len(numbers) < len(rows) and row is rows[len(numbers)]:
            numbers.append(number)
    chosen = representatives(counts)
    return Profile(
        rows=rows,
        counts=array("q", counts.values()),
        numbers=numbers,
        sample={index: chosen[row] for index, row in enumerate(rows) if row in chosen},
        total=len(table.rows),
        blank=sum(count for row, count in counts.items() if is_blank(row)),
        guessed=dict(table.guessed),
        size=file.stamp.size + len(rows) * _OBJECT_BYTES * (1 + len(columns)),
    )
