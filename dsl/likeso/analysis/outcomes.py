"""Runs a program for analysis, where a failure is a finding and a runaway must be stopped."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter, process_time, thread_time
from types import FrameType

from likeso.analysis.jobs.report import Outcome
from likeso.language import tree
from likeso.language.document import Transform
from likeso.language.operators import Failure
from likeso.language.program import Program
from likeso.language.tree import Row

# How long programs may run after one edit. What is left by then waits for its job.
_QUICK_SECONDS = 0.05
# A regex or a loop has its own limit. These catch one that is nearly as slow on every row:
# a sound program takes about a hundredth of the time allowed for each.
_SECONDS, _SECONDS_A_ROW = 5.0, 0.001
# Reading the clock takes longer than a usual row.
_CLOCK_ROWS = 8


class Runner:
    """Runs one program on any number of rows, and keeps count of the time that it has left."""

    def __init__(self, program: Program) -> None:
        self._program, self._seconds_left = program, _SECONDS

    def outcomes(self, rows: Iterable[Row]) -> tuple[Outcome, ...]:
        """Raises `TimeoutError` if the program runs away."""
        found, run, due = [], self._program.run, process_time() + self._seconds_left
        for row in rows:
            try:
                found.append(Outcome(run(row)))
            except Failure as failure:
                found.append(Outcome(None, str(failure)))
            if len(found) % _CLOCK_ROWS == 1 and process_time() > due + _SECONDS_A_ROW * len(found):
                raise TimeoutError
        self._seconds_left = due + _SECONDS_A_ROW * len(found) - process_time()
        return tuple(found)


class Deadline:
    """The end of the time that programs get after one edit. A busy machine does not shorten it."""

    def __init__(self) -> None:
        self._clock, self._processor = perf_counter(), thread_time()

    def has_passed(self) -> bool:
        # The processor's time is slow to read, and is never ahead of the clock.
        return (
            perf_counter() > self._clock + _QUICK_SECONDS
            and thread_time() > self._processor + _QUICK_SECONDS
        )


def quick_outcomes(transform: Transform, due: Deadline) -> tuple[tuple[Outcome, ...], ...] | None:
    """For each output, those of the examples and then the inputs, if they can be had by `due`.

    One regex can take any time, and cannot be stopped, so a program with one is left to its job.
    """
    programs = transform.programs
    if programs is None or due.has_passed():
        return None
    if any(isinstance(node, tree.Regex) for each in programs for node in tree.walk(each.body)):
        return None
    rows = [each.row for each in transform.rows]
    try:
        with _stopped_at(due):
            return tuple(Runner(program).outcomes(rows) for program in programs)
    except (_Late, TimeoutError):
        return None


class _Late(BaseException):
    """No `Exception`, so that nothing in a program can take it for a failure."""


@contextmanager
def _stopped_at(due: Deadline) -> Iterator[None]:
    """Stops a program between two of its steps, since a single row can take seconds."""

    def watch(frame: FrameType, event: str, _: object) -> None:
        # A library, which may be in the middle of loading, is never interrupted.
        is_late = event == "call" and due.has_passed()
        if is_late and frame.f_globals.get("__name__", "").startswith("likeso.language."):
            raise _Late

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(before if callable(before) else None)  # cProfile cannot be put back.
