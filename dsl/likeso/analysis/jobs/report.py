"""What a job finds. It is small whatever the size of the data, and can be pickled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from likeso.language.program import Program
from likeso.language.trace import Traced
from likeso.language.tree import Row, Value
from likeso.result import Ambiguity, Kind, Obstacle


class Origin(NamedTuple):
    """Where a real row stands."""

    data: int | None
    """Which `@data`; `None` for an `@input`."""
    number: int
    """The row's number in that table, or which `@input` it is, from 0."""


class Outcome(NamedTuple):
    value: Value
    failure: str | None = None


class Share(NamedTuple):
    """How many real rows something concerns."""

    rows: int
    is_exact: bool = True
    """False where it is reckoned from a sample of a large table."""


class Alternative(NamedTuple):
    """A program for one output that fits the examples."""

    program: Program
    row: Row | None = None
    """A row on which the programs differ, if one is known. To choose this one is to answer it."""
    answer: Row = ()
    """All outputs for that row, with this program among the others."""
    instead_of: Value = None
    """What the leading program gives there."""
    changes: Share | None = None
    """The real rows on which it differs from the written program, if there is one."""


@dataclass(frozen=True)
class Doubt:
    """A row that the user should look at."""

    code: str
    output: int
    """Which output is in doubt."""
    row: Row
    origin: Origin | None
    """`None` for a row that is made up."""
    value: Value
    share: Share
    answers: tuple[Row, ...]
    """What all outputs might be, first as the programs have them."""
    choices: tuple[Alternative, ...]
    """A program for each answer that has one."""
    reason: str | None = None
    """Why the program fails on the row, or why its value is not to be trusted."""
    ambiguity: Ambiguity | None = None


class Remark(NamedTuple):
    """What went wrong, or was guessed, in reading a table or running the program."""

    code: str
    message: str
    data: int | None = None
    parameter: int | None = None
    discreet: str | None = None
    suggestions: tuple[str, ...] = ()
    """For a fix: other tables, other columns, or the options that would pin a guess."""


@dataclass(frozen=True)
class OutputReport:
    program: Program | None = None
    """The written program, or else the best one."""
    examples: tuple[Outcome, ...] = ()
    """What the written program gives for each example."""
    inputs: tuple[Outcome, ...] = ()
    traces: tuple[tuple[Traced, ...], ...] = ()
    """For the first few examples."""
    obstacle: Obstacle | None = None
    alternatives: tuple[Alternative, ...] = ()
    """Best first, as far as they have been asked for."""
    exhausted: bool = False
    """There are no more alternatives."""
    doubtful: frozenset[Row] = frozenset()
    """The rows in doubt among those that were searched."""
    complete: bool = True
    """False where a budget cut the search short."""
    hints: Mapping[str, float] = field(default_factory=dict)
    """The detector's probability for each property, where the search is not complete."""


@dataclass(frozen=True)
class Report:
    outputs: tuple[OutputReport, ...] = ()
    """One for each output; none where the job broke off."""
    remarks: tuple[Remark, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    """The one to settle first comes first."""
    question: Row | None = None
    answers: tuple[Row, ...] = ()
    """What all outputs might be for the question, likeliest first."""
    kinds: tuple[Kind, ...] = ()
    """The review."""
    review: tuple[Row, ...] = ()
    """All outputs for each kind's row."""
    confidence: float | None = None
    """`None` without real rows, and until all of them are checked."""
    rows: int = 0
    blank: int = 0
    """The rows with nothing in the columns that are read."""
    valued: int = 0
    """The other rows for which every output has a value."""
    is_sampled: bool = False
    """The programs were compared on a sample, so the sizes of `kinds` are estimates."""
    is_checked: bool = True
    """False while only that sample has been looked at. Until then, nothing is settled."""
    stopped: bool = False
    """The job took too long or died."""

    @property
    def is_settled(self) -> bool:
        return self.is_checked and self.question is None and not self.stopped
