"""How near some texts are to the outputs, and which of their parts are worth a closer look."""

from collections.abc import Sequence
from functools import lru_cache

from likeso.language.operators.rules import Step
from likeso.language.operators.text.extract import counted_step
from likeso.language.operators.text.keys import BRACKETS, between_step
from likeso.language.operators.text.landmarks import (
    NAMED,
    literal_landmark,
    separators_in,
)
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import row_text

MOST_COMPARED = 4
"""Examples."""
LONGEST_GIVEN, LONGEST_WANTED = 600, 200
MOST_MARKS, MOST_FIELDS = 4, 8
_STRIDE = 6


def runs(text: str, output: str) -> int:
    """How many runs it takes to spell an output: copied from a text, or new marks.

    A letter or digit that the text lacks is a run by itself.
    """
    if output in text:
        return bool(output)
    count, start, size = 0, 0, len(output)
    while start < size:
        stop = start + 1
        if output[start] in text:
            while stop + _STRIDE < size and output[start : stop + _STRIDE] in text:
                stop += _STRIDE
            while stop < size and output[start : stop + 1] in text:
                stop += 1
        elif not output[start].isalnum():
            while stop < size and not (output[stop] in text or output[stop].isalnum()):
                stop += 1
        count, start = count + 1, stop
    return count


class Nearness:
    """Counts runs beyond the one that each output needs, in any case of letters."""

    def __init__(self, problem: Problem) -> None:
        rows = [row_text(row)[:LONGEST_GIVEN].lower() for row in problem.rows[: problem.real.start]]
        outputs = [output[:LONGEST_WANTED].lower() for output in problem.outputs]
        extra = [max(runs(*pair) - 1, 0) for pair in zip(rows, outputs, strict=True)]
        hardest = sorted(range(len(rows)), key=lambda at: -extra[at])[:MOST_COMPARED]
        self._compared = [(at, "\0" + rows[at], outputs[at]) for at in hardest if extra[at]]
        self._lead = outputs[0]
        self.of_the_inputs = sum(extra[at] for at in hardest)

    def with_the_inputs(self, texts: Sequence[str | None]) -> int:
        return sum(
            runs((texts[at] or "")[:LONGEST_GIVEN].lower() + row, output) - 1
            for at, row, output in self._compared
        )

    def alone(self, lead: str) -> int:
        return runs(lead[:LONGEST_GIVEN].lower(), self._lead) - 1


@lru_cache(maxsize=256)
def worthwhile_cuts(text: str) -> list[Step]:
    """Steps to its fields, to all but an outer field, to its runs and to what its brackets hold."""
    found = [
        between_step(pair, n)
        for pair in BRACKETS
        if pair[0] in text and pair[1] in text
        for n in (0, -1)
    ]
    for mark in separators_in(text)[:MOST_MARKS]:
        landmark, count = literal_landmark(mark), text.count(mark) + 1
        found += [counted_step("split", landmark, n) for n in _outer_indices(count)]
        if count > 2:
            found += [counted_step("fields", landmark, *ends) for ends in ((1, -1), (0, -2))]
    for landmark in NAMED["digits"], NAMED["letters"]:
        count = len(landmark.pattern.spans(text))
        found += [counted_step("match", landmark, n) for n in _outer_indices(min(count, 2))]
    return sorted(found, key=lambda each: each.cost)


def _outer_indices(count: int) -> list[int]:
    return [n for at in range(min(count, MOST_FIELDS // 2)) for n in (at, -at - 1)]
