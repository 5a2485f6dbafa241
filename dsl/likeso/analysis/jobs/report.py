"""What a job finds. It is small whatever the size of the data, and can be pickled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from likeso.language.program import Program
from likeso.language.trace import Traced
from likeso.language.tree import Row, Value
from likeso.result import Ambiguity, Obstacle


class Origin(NamedTuple):
    """Where a real row stands."""

    data: int | None
    """Which `@data`; `None` for an `@input`."""
    number: int
    """The row's number in that table, or which `@input` it is, from 0."""


class Outcome(NamedTuple):
    value: Value
    failure: str | None = None


class Answer(NamedTuple):
    """An output that a row might have, and a program that fits the examples and gives it."""

    output: Value
    program: Program


@dataclass(frozen=True)
class Doubt:
    """A row that the user should look at."""

    code: str
    row: Row
    origin: Origin | None
    """`None` for a row that is made up."""
    outcome: Outcome
    rows: int
    """How many real rows it stands for."""
    answers: tuple[Answer, ...]
    ambiguity: Ambiguity | None = None


class Alternative(NamedTuple):
    program: Program
    row: Row | None = None
    """A row on which it differs from the report's own program, if one is known."""
    output: Value = None
    instead_of: Value = None


class Fault(NamedTuple):
    """What went wrong in reading data or running the program."""

    code: str
    message: str
    data: int | None = None
    parameter: int | None = None
    discreet: str | None = None


class Previewed(NamedTuple):
    origin: Origin
    row: Row
    outcome: Outcome
    doubtful: bool


@dataclass(frozen=True)
class Report:
    program: Program | None = None
    """The written program, or for a hole the best one."""
    examples: tuple[Outcome, ...] = ()
    """What the written program gives for each example."""
    inputs: tuple[Outcome, ...] = ()
    traces: tuple[tuple[Traced, ...], ...] = ()
    """For the first few examples."""
    faults: tuple[Fault, ...] = ()
    obstacle: Obstacle | None = None
    alternatives: tuple[Alternative, ...] = ()
    """The programs that fit, best first, as far as they have been asked for."""
    exhausted: bool = False
    """There are no more alternatives."""
    doubts: tuple[Doubt, ...] = ()
    question: Row | None = None
    confidence: float | None = None
    rows: int = 0
    valued: int = 0
    """The rows for which the program has a value."""
    preview: tuple[Previewed, ...] = ()
    complete: bool = True
    hints: Mapping[str, float] = field(default_factory=dict)
    """The detector's probability for each property, where the search is not complete."""
    stopped: bool = False
    """The job took too long or died, and nothing but `hints` is known."""
