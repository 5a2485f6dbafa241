"""Marks the pieces of an output, and the parts of the inputs that they came from."""

from collections.abc import Iterable
from itertools import groupby

from likeso.analysis.grid.replies import Run, Trace
from likeso.language.program import Program
from likeso.language.trace import trace
from likeso.language.tree import Row, Span, Value


def traced(program: Program, row: Row) -> Trace:
    """Pieces are numbered from 0. Text that the program writes itself belongs to none."""
    copied = list(enumerate(each for each in trace(program, row) if each.source))
    inputs = [
        _runs(text, ((n, each.source) for n, each in copied if each.column == at and each.source))
        for at, text in enumerate(row)
    ]
    return Trace(inputs, _runs(program.output(row), ((n, each.output) for n, each in copied)))


def _runs(text: Value, pieces: Iterable[tuple[int, Span]]) -> list[Run]:
    """Where two pieces read the same characters, the narrower one shows."""
    owners: list[int | None] = [None] * len(text or "")
    for piece, (start, end) in sorted(pieces, key=lambda each: each[1].start - each[1].end):
        owners[start:end] = [piece] * len(owners[start:end])
    groups = groupby(zip(text or "", owners, strict=True), key=lambda pair: pair[1])
    return [Run("".join(character for character, _ in run), piece) for piece, run in groups]
