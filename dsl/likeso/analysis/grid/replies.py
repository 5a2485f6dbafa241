"""What a client draws. Each is sent as JSON with these names; docs/server.md describes them."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from likeso.language.tree import Row, Value

Phase: TypeAlias = Literal["learning", "checking", "open", "settled"]
State: TypeAlias = Literal[
    "input", "empty", "stale", "example", "unmet", "filled", "doubtful", "failed"
]


@dataclass(frozen=True)
class Column:
    name: str
    transform: str | None = None
    """`None` for an input."""
    inputs: tuple[int, ...] = ()
    outputs: tuple[int, ...] = ()
    """The columns of its transform, by their places in the grid."""


@dataclass(frozen=True)
class View:
    name: str
    title: str
    count: int


@dataclass(frozen=True)
class Answer:
    title: str
    outputs: Row


@dataclass(frozen=True)
class Question:
    transform: str
    text: str
    inputs: Row
    answers: list[Answer]


@dataclass(frozen=True)
class Choice:
    view: str
    """Names the choice, and the view of the rows that it would change."""
    title: str
    source: str
    effect: str
    needed: bool


@dataclass(frozen=True)
class Source:
    uri: str
    sheet: str | None
    target: str
    """A name for the finished table."""


@dataclass(frozen=True)
class Grid:
    phase: Phase
    status: str
    stamp: str = ""
    edition: str = ""
    version: int = 0
    table: str | None = None
    tables: list[str] = field(default_factory=list)
    transform: str | None = None
    output: int = 0
    source: Source | None = None
    problems: list[str] = field(default_factory=list)
    columns: tuple[Column, ...] = ()
    views: list[View] = field(default_factory=list)
    question: Question | None = None
    program: str = ""
    choices: list[Choice] = field(default_factory=list)
    more: bool = False


@dataclass(frozen=True)
class Cell:
    text: Value
    state: State
    changed: bool = False
    note: str = ""


@dataclass(frozen=True)
class GridRow:
    number: int
    cells: list[Cell]
    note: str
    asks: str | None
    """The transform whose question it is."""
    size: str
    """In the review, how many rows are of its kind."""


@dataclass(frozen=True)
class Page:
    total: int
    rows: list[GridRow]


@dataclass(frozen=True)
class Run:
    text: str
    piece: int | None


@dataclass(frozen=True)
class Trace:
    inputs: list[list[Run]]
    output: list[Run]


@dataclass(frozen=True)
class TableColumn:
    name: str
    first: str
    output: str
    """A name for a column made from it."""


@dataclass(frozen=True)
class Sheet:
    name: str | None
    columns: list[TableColumn]


@dataclass(frozen=True)
class Confirmation:
    key: str
    question: str


@dataclass(frozen=True)
class Applied:
    confirm: Confirmation | None = None
    message: str = ""
    doubts: list[str] = field(default_factory=list)
