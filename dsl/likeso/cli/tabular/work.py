"""The part of `likeso run` that any process can do: the programs, on a batch of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from likeso.ambiguity.novelty import Familiar
from likeso.language.program import Program
from likeso.language.tree import Row, Value
from likeso.rows import is_blank
from likeso.synthesis.shapes import kinds
from likeso.tables.running import Outcome, run_rows

Inputs: TypeAlias = Sequence[Sequence[Value]]
"""A column for each parameter."""
Piece: TypeAlias = tuple[Sequence[int], Sequence[Inputs]]
"""The rows' numbers, and each program's inputs."""


class Done(NamedTuple):
    outcome: Outcome
    unfamiliar: list[int]
    """The indices of the rows that have a value, but are unlike every example."""


@dataclass(frozen=True)
class Work:
    programs: Sequence[tuple[Program, Sequence[Row]]]
    """Each with its examples' inputs."""

    @cached_property
    def _judges(self) -> list[Familiar | None]:
        return [Familiar(program, rows) if rows else None for program, rows in self.programs]

    def __call__(self, piece: Piece) -> list[Done]:
        numbers, inputs = piece
        done = []
        for (program, _), judge, columns in zip(self.programs, self._judges, inputs, strict=True):
            rows = list(zip(*columns, strict=True))
            outcome = run_rows(program, rows, numbers)
            odd = _unfamiliar(judge, rows, columns) if judge else []
            done.append(Done(outcome, [index for index in odd if index not in outcome.failures]))
        return done


def _unfamiliar(judge: Familiar, rows: Sequence[Row], columns: Inputs) -> list[int]:
    """Asks about one row of each shape."""
    shapes = list(map(_shapes, columns))
    keys = shapes[0] if len(shapes) == 1 else list(zip(*shapes, strict=True))
    samples = dict(zip(keys, rows, strict=True))
    odd = {key for key, row in samples.items() if not (judge.is_familiar(row) or is_blank(row))}
    return [index for index, key in enumerate(keys) if key in odd] if odd else []


def _shapes(cells: Sequence[Value]) -> Sequence[object]:
    """In one pass over the whole column, unless a cell is null or holds the mark between cells."""
    try:
        shapes = kinds("\0".join(cells)).split("\0")  # type: ignore[arg-type]
    except TypeError:
        shapes = []
    return shapes if len(shapes) == len(cells) else [cell and kinds(cell) for cell in cells]
