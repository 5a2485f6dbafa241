"""The part of filling that any process can do: the programs, on a batch of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from likeso.ambiguity.objections import Objector
from likeso.filling.columns import NewColumn
from likeso.language.tree import Row, Value
from likeso.tables.running import run_rows

Inputs: TypeAlias = Sequence[Sequence[Value]]
"""A column for each parameter."""


class Ran(NamedTuple):
    outputs: list[Value]
    failures: dict[int, str]
    """Why the program has no value, by the row's index."""
    objections: dict[int, str]
    """Why a value is not to be trusted, by the row's index."""


@dataclass(frozen=True)
class BatchRunner:
    columns: Sequence[NewColumn]

    @cached_property
    def _objectors(self) -> list[Objector]:
        return [Objector(c.program, c.examples if c.is_judged else ()) for c in self.columns]

    def __call__(self, batch: tuple[Sequence[int], Sequence[Inputs]]) -> list[Ran]:
        """Takes the rows' numbers, and each program's inputs."""
        numbers, inputs = batch
        columns = zip(self.columns, self._objectors, inputs, strict=True)
        return [
            _run(column, objector, list(zip(*cells, strict=True)), numbers)
            for column, objector, cells in columns
        ]


def _run(column: NewColumn, objector: Objector, rows: Sequence[Row], numbers: Sequence[int]) -> Ran:
    outputs, failures = run_rows(column.program, rows, numbers)
    # An example can say that a row has no value.
    failures = {at: why for at, why in failures.items() if rows[at] not in column.shown}
    return Ran(outputs, failures, objector.objections(rows, outputs))
