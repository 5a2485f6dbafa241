"""All that the worker needs to fill a grid. It can be pickled, and is the key to what is kept."""

from dataclasses import dataclass
from typing import NamedTuple

from likeso.analysis.grid.replies import Column
from likeso.analysis.jobs.job import DataFile
from likeso.language.program import Program
from likeso.language.tree import Example, Row


@dataclass(frozen=True)
class Formula:
    """How one output is filled and judged."""

    parameters: tuple[str, ...]
    program: Program | None
    examples: tuple[Example, ...]
    doubtful: frozenset[Row] = frozenset()
    """The rows that the search doubted. On a large table, they are those of a sample."""
    rivals: tuple[Program, ...] = ()
    """Any other row is in doubt if one of these gives it another value."""
    may_fail: bool = False
    may_differ: bool = False
    """The author has allowed rows that fail, and rows that are unlike the examples."""


@dataclass(frozen=True)
class Change:
    """The rows to which two programs give different values. No program gives no value."""

    parameters: tuple[str, ...]
    old: Program | None
    new: Program | None


@dataclass(frozen=True)
class Output:
    formula: Formula
    last_edit: Change
    is_stale: bool
    """The program is that of an earlier text or table."""


class Notable(NamedTuple):
    """A row that the review leads with."""

    parameters: tuple[str, ...]
    row: Row
    note: str
    asks: str | None = None
    """The transform whose question it is."""
    size: str = ""
    """How many rows are of its kind."""


@dataclass(frozen=True)
class Plan:
    rows: DataFile | tuple[Row, ...]
    columns: tuple[Column, ...]
    outputs: tuple[Output, ...]
    """One for each column that is no input."""
    review: tuple[Notable, ...]
    choices: tuple[tuple[str, Change], ...]
    """The name of each alternative's view, and its rows."""

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.transform is None)

    @property
    def is_stale(self) -> bool:
        return any(output.is_stale for output in self.outputs)

    def output_at(self, column: int) -> Output | None:
        places = (at for at, each in enumerate(self.columns) if each.transform is not None)
        return dict(zip(places, self.outputs, strict=True)).get(column)


class Counts(NamedTuple):
    """How many rows each view has, as far as they have been looked at."""

    total: int = 0
    review: int = 0
    doubtful: int = 0
    failed: int = 0
    changed: int = 0
    is_checked: bool = False
    """The numbers above are final."""
    choices: tuple[int, ...] = ()
    """For the alternatives whose count is final, which are the first ones."""
