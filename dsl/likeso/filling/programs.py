"""The part of filling that any process can do: the programs, on a batch of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from likeso.ambiguity.novelty import Familiar
from likeso.filling.columns import NewColumn
from likeso.language.tree import Row, Value
from likeso.rows import is_blank
from likeso.synthesis.shapes import kinds
from likeso.tables.running import run_rows

Inputs: TypeAlias = Sequence[Sequence[Value]]
"""A column for each parameter."""


class Ran(NamedTuple):
    outputs: list[Value]
    failures: dict[int, str]
    """Why the program has no value, by the row's index."""
    objections: dict[int, str]
    """Why a value is in doubt, by the row's index."""


@dataclass(frozen=True)
class Programs:
    columns: Sequence[NewColumn]

    @cached_property
    def _judges(self) -> list[Familiar | None]:
        return [
            Familiar(each.program, [row for row, _ in each.examples]) if each.examples else None
            for each in self.columns
        ]

    def __call__(self, batch: tuple[Sequence[int], Sequence[Inputs]]) -> list[Ran]:
        """Takes the rows' numbers, and each program's inputs."""
        numbers, inputs = batch
        done = []
        for column, judge, cells in zip(self.columns, self._judges, inputs, strict=True):
            rows = list(zip(*cells, strict=True))
            outputs, failures = run_rows(column.program, rows, numbers)
            odd = _unfamiliar(judge, rows, cells) if judge else []
            objections = {at: "it is unlike every example" for at in odd if at not in failures}
            done.append(Ran(outputs, failures, objections))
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
