"""How near some texts are to the outputs, and which of their parts are worth a closer look."""

import re
from collections.abc import Sequence

from likeso.language.operators.text.keys import BRACKETS, enclosed
from likeso.language.operators.text.landmarks import separators_in
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import row_text
from likeso.synthesis.steps import Span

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


_RUN_OF_ONE_KIND = re.compile(r"[^\W\d_]+|\d+")


def worthwhile_spans(text: str) -> list[Span]:
    """Its fields, all but an outer field, and what its brackets hold."""
    found = [span for pair in BRACKETS if pair[0] in text for span in enclosed(text, *pair)]
    for mark in separators_in(text)[:MOST_MARKS]:
        edges = [0, *(at for each in re.finditer(re.escape(mark), text) for at in each.span())]
        fields = list(zip(edges[::2], [*edges[1::2], len(text)], strict=True))
        found += fields[: MOST_FIELDS // 2] + fields[-MOST_FIELDS // 2 :]
        found += [(fields[1][0], len(text)), (0, fields[-2][1])] if fields[2:] else []
    tokens = [each.span() for each in _RUN_OF_ONE_KIND.finditer(text)]
    found += tokens if len(tokens) <= MOST_FIELDS else []
    return [(a, b) for a, b in dict.fromkeys(found) if a < b and b - a < len(text)]
