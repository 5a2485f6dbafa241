"""Runs a program for analysis, where a failure is a finding and a runaway must be stopped."""

from collections.abc import Iterable
from time import process_time

from likeso.analysis.jobs.report import Outcome
from likeso.language import tree
from likeso.language.document import Transform
from likeso.language.operators import Failure
from likeso.language.program import Program
from likeso.language.tree import Row

# Characters in a transform whose examples run in a few milliseconds.
_LARGEST_QUICK = 20_000
# One that builds huge texts is left to its job after this long.
_QUICK_SECONDS = 0.2
# A regex or a loop has its own limit. These catch one that is nearly as slow on every row:
# a sound program takes about a hundredth of the time allowed for each.
_SECONDS, _SECONDS_A_ROW = 5.0, 0.001
# Reading the clock takes longer than a usual row.
_CLOCK_ROWS = 8


def quick_outcomes(transform: Transform) -> tuple[Outcome, ...] | None:
    """For the examples, then the inputs, if they can be had between two keystrokes.

    A regex or a loop can take any time, so a program with one is left to its job.
    """
    program = transform.program
    if program is None or len(transform.source) > _LARGEST_QUICK:
        return None
    if any(isinstance(node, tree.Regex | tree.Each) for node in tree.walk(program.body)):
        return None
    try:
        rows = (*(example.inputs for example in transform.examples), *transform.inputs)
        return outcomes(program, rows, _QUICK_SECONDS)
    except TimeoutError:
        return None


def outcomes(
    program: Program, rows: Iterable[Row], seconds: float = _SECONDS
) -> tuple[Outcome, ...]:
    """Raises `TimeoutError` if the program runs away."""
    found, run, due = [], program.run, process_time() + seconds
    for row in rows:
        try:
            found.append(Outcome(run(row)))
        except Failure as failure:
            found.append(Outcome(None, str(failure)))
        if len(found) % _CLOCK_ROWS == 1 and process_time() > due + _SECONDS_A_ROW * len(found):
            raise TimeoutError
    return tuple(found)
