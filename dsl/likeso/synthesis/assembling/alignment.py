"""Aligns the lead's output with some texts: which spans are worth copying, and which constants.

A span's *waste* is how much dearer the cheapest way to spell the output becomes if it must use that
span. The costs are estimates of the real ones.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import inf
from typing import NamedTuple

from likeso.language.characters import common_end, common_start, kinds, token_edges
from likeso.language.operators.patterns import boundaries, is_simple
from likeso.language.operators.text.case import CASE_CHANGES
from likeso.language.operators.text.spacing import FILLER
from likeso.synthesis.candidates import PIECE_COST
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import row_text
from likeso.synthesis.terms.view import USUAL_SELECTION, View

MOST_RUNS = 40
MOST_PLACES = 6
"""At which one bit of the output is looked for in a text."""
MOST_CUTS_IN_A_RUN = 10
MOST_CONSTANTS = 24
LONGEST_CONSTANT = 40
"""In cuts."""
LONG_RUN = 60
"""Inside a longer one, no other is looked for."""
REACH_BACK = 20
"""How far before a word a run may begin."""
SHORT_OUTPUT = 30
"""One that is shorter may be cut after any character."""
LONGEST_READ = 2000
# A run is worth its length, this much more if it starts a token, and this much less as a lone mark.
STARTS_A_TOKEN, LONE_MARK = 1.5, 3

# What a copy costs more: for each end that is inside a word of the text, or of the output, or that
# takes a mark or a space along; for another case; and for being only marks.
CUTS_THE_TEXT, CUTS_THE_OUTPUT, TAKES_A_MARK, TAKES_A_SPACE = 1.7, 0.6, 1.2, 2.7
INITIAL_SHARE = 1 / 3
OTHER_CASE, ONLY_MARKS, PADDING = 0.8, 1.0, 1.3
# What a constant costs: in itself, for each letter or digit, and at most for a word or a number.
# A word costs more if the input has it too (twice that from three characters up), or if it is a
# number or capitals; and so does a whole output.
CONSTANT, CONSTANT_CHARACTER, CONSTANT_WORD, CONSTANT_NUMBER = 0.6, 1.6, 5.0, 8.0
COPYABLE, LIKE_A_VALUE, MEMORISED = 1.5, 2.0, 6.0

_WORD = re.compile(r"[Aa]+|9+")


class Copy(NamedTuple):
    start: int
    stop: int
    cost: float
    source: View
    offset: int
    """Where it starts in the source."""


class Priced(NamedTuple):
    start: int
    stop: int
    cost: float


class Run(NamedTuple):
    worth: float
    source: View
    start: int
    offset: int
    length: int


def folded(text: str) -> str:
    """In lower case, with every offset as it was."""
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = "".join(character.lower()[0] for character in text)
    return lowered.replace("ς", "σ")


def edges_of(source: View) -> set[int]:
    if "edges" not in source.notes:
        source.notes["edges"] = token_edges(source.shown[0])
    edges: set[int] = source.notes["edges"]
    return edges


class Alignment:
    def __init__(
        self, problem: Problem, sources: Sequence[View], computed: Sequence[Priced], finely: bool
    ) -> None:
        """`computed` are the spans that other pieces explain. `finely` also cuts inside words."""
        self.problem, self.output, self.finely = problem, problem.outputs[0], finely
        self.edges = token_edges(self.output)
        runs = [run for source in sources for run in self._runs(source)]
        runs.sort(key=lambda run: -run.worth)
        del runs[MOST_RUNS + min(len(self.edges), 4 * MOST_RUNS) :]
        ends = {end for run in runs for end in (run.start, run.start + run.length)}
        ends |= {end for span in computed for end in span[:2]}
        ends |= (
            set(range(len(self.output))) if finely and len(self.output) < SHORT_OUTPUT else set()
        )
        cuts = sorted(self.edges | ends)
        self.copies = [copy for run in runs for copy in self._copies(run, cuts)]
        used = [*computed, *(Priced(*copy[:3]) for copy in self.copies)]
        self._constants = list(self._priced_constants(used))
        fills = FILLER.finditer(self.output) if problem.examples[1:] else ()
        pads = [Priced(*run.span(), PADDING) for run in fills]
        self._ahead, self._behind = _cheapest([*used, *self._constants, *pads], len(self.output))
        self.least_cost = self._behind[0]

    def waste(self, span: Copy | Priced) -> float:
        if self.least_cost == inf:
            return inf
        return self._ahead[span.start] + span.cost + self._behind[span.stop] - self.least_cost

    def constants(self, pieces: Sequence[Copy | Priced]) -> list[Priced]:
        """The best of those that lie between these pieces."""
        starts = {0, *(piece.stop for piece in pieces)}
        stops = {len(self.output), *(piece.start for piece in pieces)}
        between = (each for each in self._constants if each.start in starts and each.stop in stops)
        return sorted(between, key=self.waste)[: max(MOST_CONSTANTS, 2 * len(pieces))]

    def _runs(self, source: View) -> Iterator[Run]:
        """The stretches that the output has in common with a text, in any case."""
        wanted, given, edges = folded(self.output), folded(source.shown[0]), edges_of(source)
        reached: dict[int, int] = {}  # How far each diagonal has been followed.
        pending, done, skipped = sorted(self.edges), set(), 0
        ends = list(pending)
        heapify(pending)
        while pending and (start := heappop(pending)) < len(wanted):
            if start in done or start < skipped:
                continue
            done.add(start)
            word = wanted[start : ends[bisect_right(ends, start)]]
            for offset in _places(word, given, edges):
                if reached.get(offset - start, -1) > start:
                    continue
                earlier = wanted[max(start - REACH_BACK, 0) : start]
                back = len(common_end(earlier, given[max(offset - REACH_BACK, 0) : offset]))
                length = back + _common_length(wanted, start, given, offset)
                begin, offset = start - back, offset - back
                reached[offset - begin] = begin + length
                heappush(pending, begin + length)
                skipped = max(skipped, (begin + length - LONG_RUN // 2) * (length > LONG_RUN))
                aligned = STARTS_A_TOKEN * (offset in edges) + (offset + length in edges)
                fits = ((begin in self.edges) + (begin + length in self.edges)) / 2
                plain = length == 1 and not wanted[begin].isalnum()
                if length > 1 or aligned or len(wanted) < 5:
                    yield Run(
                        length + aligned + fits - LONE_MARK * plain, source, begin, offset, length
                    )
            if len(word) > 1 and (word not in given or self.output[start + 1].isupper()):
                heappush(pending, start + 1)

    def _copies(self, run: Run, cuts: list[int]) -> Iterator[Copy]:
        """The spans between cuts in one run."""
        _, source, begin, offset, length = run
        output, text, edges = self.output, source.shown[0], edges_of(source)
        shift, end = offset - begin, begin + length
        inner = cuts[bisect_left(cuts, begin) : bisect_right(cuts, end)]
        if not is_simple(text):
            inner = sorted(set(inner) & {at - shift for at in boundaries(text)})
        if not self.finely:
            inner = [
                c
                for c in inner
                if c in self.edges or c + shift in edges or min(c - begin, end - c) < 3
            ]
        if len(inner) > MOST_CUTS_IN_A_RUN:
            inner = inner[: MOST_CUTS_IN_A_RUN // 2] + inner[-MOST_CUTS_IN_A_RUN // 2 :]

        def end_cost(at: int, inside: str) -> float:
            cost = CUTS_THE_TEXT * (at + shift not in edges) + CUTS_THE_OUTPUT * (
                at not in self.edges
            )
            if 0 < at < len(output) and 0 < at + shift < len(text) and not inside.isalnum():
                cost += TAKES_A_SPACE if inside.isspace() else TAKES_A_MARK
            return cost

        closings = [end_cost(at, output[at - 1]) for at in inner]
        base = PIECE_COST + USUAL_SELECTION + source.cost
        for index, start in enumerate(inner[:-1], 1):
            opening = base + end_cost(start, output[start])
            for stop, closing in zip(inner[index:], closings[index:], strict=True):
                wanted, taken = output[start:stop], text[start + shift : stop + shift]
                is_initial = stop - start == 1 and start + shift in edges
                cost = opening + closing * (INITIAL_SHARE if is_initial else 1)
                cost -= USUAL_SELECTION * (len(taken) == len(text))
                if taken != wanted:
                    if not any(change(taken) == wanted for change in CASE_CHANGES.values()):
                        continue
                    cost += OTHER_CASE
                if not (wanted[0].isalnum() or any(map(str.isalnum, wanted)) or wanted == output):
                    if all(wanted in other for other in self.problem.outputs):
                        continue
                    cost += ONLY_MARKS
                yield Copy(start, stop, cost, source, start + shift)

    def _priced_constants(self, used: list[Priced]) -> Iterator[Priced]:
        """Spans from the end of one piece to the start of another that every output holds."""
        output, others = self.output, self.problem.outputs[1:]
        spent = list(accumulate(charges(output, row_text(self.problem.rows[0])), initial=0.0))
        stops = sorted({len(output), *(span.start for span in used)})
        for start in sorted({0, *(span.stop for span in used)}):
            later = stops[bisect_right(stops, start) :]
            for stop in later[:LONGEST_CONSTANT] + later[LONGEST_CONSTANT:][-1:]:
                if any(output[start:stop] not in other for other in others):
                    break
                inside = (start not in self.edges) + (stop not in self.edges)
                extra = MEMORISED * (stop - start == len(output) and not others)
                extra += CUTS_THE_OUTPUT * inside
                yield Priced(start, stop, CONSTANT + spent[stop] - spent[start] + extra)


def charges(output: str, given: str) -> list[float]:
    """What each character costs in a constant."""
    found, given = [0.0] * len(output), given[:LONGEST_READ].lower()
    for word in _WORD.finditer(kinds(output)):
        start, stop = word.span()
        total = min(
            CONSTANT_CHARACTER * (stop - start),
            CONSTANT_NUMBER if word[0][0] == "9" else CONSTANT_WORD,
        )
        total += COPYABLE * (output[start:stop].lower() in given) * (1 + (stop - start > 2))
        total += LIKE_A_VALUE * (word[0][0] == "9" or (word[0].isupper() and stop - start > 1))
        found[start:stop] = [total / (stop - start)] * (stop - start)
    return found


def _places(word: str, text: str, edges: set[int]) -> list[int]:
    """Where a word of the output, or else as much as can be of its start, stands in a text; and
    where its first letter starts a word. Whole tokens come first, and then both ends."""
    size = len(word) if word in text else _longest_start(word, text)
    found = _occurrences(word[:size], text) if size else []
    if len(found) > MOST_PLACES:
        whole = [at for at in found if at in edges and at + size in edges]
        found = whole or [at for at in found if at in edges] or found
    if size > 1 and (size < len(word) or size < 4) and word[0].isalpha():
        found = found + [at for at in _occurrences(word[0], text) if at in edges]
    half = MOST_PLACES // 2
    return found if len(found) <= MOST_PLACES else found[: half + 1] + found[-half:]


def _longest_start(word: str, text: str) -> int:
    return bisect_left(range(1, len(word) + 1), True, key=lambda size: word[:size] not in text)


def _occurrences(part: str, text: str, most: int = 200) -> list[int]:
    found = [text.find(part)]
    while len(found) < most and (at := text.find(part, found[-1] + 1)) >= 0:
        found.append(at)
    return found if len(found) < most else [*found, text.rfind(part)]


def _common_length(one: str, start: int, other: str, offset: int) -> int:
    size = 16
    while one[start : start + size] == other[offset : offset + size] and start + size < len(one):
        size *= 4
    return len(common_start(one[start : start + size], other[offset : offset + size]))


def _cheapest(spans: list[Priced], length: int) -> tuple[list[float], list[float]]:
    """The least cost of spelling the output up to each offset, and from it."""
    ahead, behind = [0.0] + [inf] * length, [inf] * length + [0.0]
    spans.sort()
    for start, stop, cost in spans:
        ahead[stop] = min(ahead[stop], ahead[start] + cost)
    for start, stop, cost in reversed(spans):
        behind[start] = min(behind[start], behind[stop] + cost)
    return ahead, behind
