"""A batch of records, with the source that it was read from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from likeso.tables.delimited.dialect import ColumnAt
from likeso.tables.table import Batch


class EvenLines(NamedTuple):
    bodies: list[str]
    end: str


def ending_alike(source: str) -> EvenLines | None:
    end = "\r\n" if "\r" in source else "\n"
    *bodies, rest = source.split(end)
    mixed = end == "\r\n" and not source.count("\r") == source.count("\n") == len(bodies)
    return None if rest or mixed else EvenLines(bodies, end)


@dataclass(frozen=True)
class Records(Batch):
    numbers: Sequence[int]
    column: ColumnAt
    span: range
    """The numbers of all the records, empty or not."""
    source: str
    even: EvenLines | None
    """The lines, if they end alike and each is a row with just one cell for each column."""

    def cells(self, column: int) -> Sequence[str]:
        return self.column(column)

    def texts(self, column: int) -> Sequence[str]:
        return self.column(column)
