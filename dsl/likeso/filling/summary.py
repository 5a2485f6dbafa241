"""What filling a table has found: the rows that failed, and those in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from likeso.language.tree import Row, Value

ROWS_KEPT = 10


class Finding(NamedTuple):
    number: int
    """The row's number, as a spreadsheet shows it."""
    row: Row
    output: Value
    """What the program gave."""
    reason: str


@dataclass
class Findings:
    """How many rows there are of some kind, and the first few."""

    count: int = 0
    first: list[Finding] = field(default_factory=list)

    def add(self, finding: Finding) -> None:
        self.count += 1
        if self.count <= ROWS_KEPT:
            self.first.append(finding)


@dataclass
class Tally:
    """What became of one new column."""

    name: str
    failed: Findings = field(default_factory=Findings)
    """The rows on which the program has no value, though their inputs are not blank."""
    doubted: Findings = field(default_factory=Findings)
    """The rows that differ from the examples in a way that touches their value. Like those that
    fail, they do not get it."""
    kept: int = 0
    """In a column that is replaced, the cells that stay as they were for want of a new value."""


class Summary(NamedTuple):
    rows: int
    """How many rows the table has that are not empty."""
    columns: Sequence[Tally]
    note: str | None
    """A guess made in reading the table, such as its encoding or its sheet."""
