"""Runs a program over rows, and keeps why it fails on some."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from likeso.language.messages import RUNAWAY_ADVICE
from likeso.language.operators import Failure
from likeso.language.program import Program
from likeso.language.tree import Row, Value
from likeso.rows import is_blank
from likeso.tables.errors import TableError

# If at most this share of the first rows differ, it pays to look for repeats among all.
_SAMPLED_ROWS, _MOST_DISTINCT = 500, 0.85


class Outputs(NamedTuple):
    outputs: list[Value]
    failures: dict[int, str]
    """Why the program failed, by the row's index. Rows with only blank inputs are left out."""


def run_rows(program: Program, rows: Sequence[Row], numbers: Sequence[int]) -> Outputs:
    """Many columns hold the same few values over and over, and then each is run only once."""

    def number_of(row: Row) -> int:
        return numbers[rows.index(row)]

    sample = rows[:_SAMPLED_ROWS]
    if len(set(sample)) > _MOST_DISTINCT * len(sample):
        return _run_each(program, rows, number_of)
    distinct = list(dict.fromkeys(rows))
    outputs, failures = _run_each(program, distinct, number_of)
    output_of = dict(zip(distinct, outputs, strict=True))
    reasons = {distinct[index]: reason for index, reason in failures.items()}
    return Outputs(
        list(map(output_of.__getitem__, rows)),
        {at: reasons[row] for at, row in enumerate(rows) if row in reasons} if reasons else {},
    )


def _run_each(program: Program, rows: Sequence[Row], number_of: Callable[[Row], int]) -> Outputs:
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
            number = number_of(row)
            raise TableError(f"The program runs away on row {number}. {RUNAWAY_ADVICE}") from None
    return Outputs(outputs, failures)
