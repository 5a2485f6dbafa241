"""The parameters of the grid's requests. Any that may be `null` may also be left out."""

from dataclasses import dataclass

from likeso.analysis.grid.edits import TypedRow
from likeso.analysis.grid.tables import Place
from likeso.language.tree import Row


@dataclass(frozen=True)
class OfTable:
    uri: str


@dataclass(frozen=True)
class At(Place):
    uri: str


@dataclass(frozen=True)
class Watch(At):
    seen: str | None = None


@dataclass(frozen=True)
class Rows(At):
    view: str
    start: int
    count: int


@dataclass(frozen=True)
class OfCell(At):
    column: int
    inputs: Row


@dataclass(frozen=True)
class Choose(At):
    view: str


@dataclass(frozen=True)
class Apply(At):
    target: str
    confirmed: tuple[str, ...] = ()
    workDoneToken: int | str | None = None


@dataclass(frozen=True)
class SetExamples:
    uri: str
    examples: tuple[TypedRow, ...]


@dataclass(frozen=True)
class AddColumn:
    uri: str
    source: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    sheet: str | None = None
