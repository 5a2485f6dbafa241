"""Runs a program over rows, and keeps why it fails on some."""

from collections.abc import Sequence
from typing import NamedTuple

from likeso.language.messages import RUNAWAY_ADVICE
from likeso.language.operators import Failure
from likeso.language.program import Program
from likeso.language.tree import Row, Value
from likeso.rows import is_blank
from likeso.tables.errors import TableError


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
