"""Runs a program over rows, and keeps count of those that need a look."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from likeso.language.messages import RUNAWAY_ADVICE
from likeso.language.operators import Failure
from likeso.language.program import Program
from likeso.language.tree import Row, Value
from likeso.rows import is_blank
from likeso.tables.errors import TableError

ROWS_SHOWN = 10


class Finding(NamedTuple):
    number: int
    row: Row
    detail: Value


@dataclass
class Findings:
    """How many rows there are of some kind, and the first few."""

    count: int = 0
    first: list[Finding] = field(default_factory=list)

    def add(self, number: int, row: Row, detail: Value) -> None:
        self.count += 1
        if self.count <= ROWS_SHOWN:
            self.first.append(Finding(number, row, detail))


class Outcome(NamedTuple):
    outputs: list[Value]
    failures: dict[int, str]
    """Why the program failed, by the row's index. Rows with only blank inputs are left out."""


def run_rows(program: Program, rows: Sequence[Row], numbers: Sequence[int]) -> Outcome:
    run = program.run
    outputs: list[Value] = []
    failures = {}
    for row in rows:
        try:
            outputs.append(run(row))
        except Failure as failure:
            if not is_blank(row):
                failures[len(outputs)] = str(failure)
            outputs.append(None)
        except TimeoutError:
            number = numbers[len(outputs)]
            raise TableError(f"The program runs away on row {number}. {RUNAWAY_ADVICE}") from None
    return Outcome(outputs, failures)
