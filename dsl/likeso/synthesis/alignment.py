"""Aligns the lead's output with its inputs: which spans are worth copying, and which constants.

Costs here are rough, in pieces. A span's *waste* is how much dearer the cheapest way to spell the
output becomes if it must use that span.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from likeso.synthesis.common_runs import common_runs
from likeso.synthesis.pieces.copies import FILLER
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import kinds, token_edges

MOST_RUNS = 48
MOST_CUTS_IN_A_RUN = 14
MOST_CONSTANTS = 24
LONGEST_CONSTANT = 40
"""In cuts."""

_WORD = re.compile(r"[Aa]+|9+")


class Effort(NamedTuple):
    slack: float
    """The most waste that a span may have."""
    spans: int
    breadth: int
    """How many positions are tried at each end of a span without waste."""


ONE_EXAMPLE = Effort(slack=1.45, spans=14, breadth=8)
SEVERAL_EXAMPLES = Effort(slack=2.1, spans=28, breadth=14)
WIDE = Effort(slack=5.0, spans=60, breadth=16)


class Copy(NamedTuple):
    start: int
    stop: int
    cost: float
    source: Source
    offset: int
    """Where it starts in the source."""


class Alignment(NamedTuple):
    copies: list[tuple[float, Copy]]
    """With their waste."""
    constants: list[tuple[int, int]]
    complete: bool


def align(
    problem: Problem, sources: list[Source], computed: list[tuple[int, int, float]], effort: Effort
) -> Alignment:
    """`computed` holds the spans that dates and numbers explain, with their costs."""
    output = problem.outputs[0]
    edges = token_edges(output)
    runs = [(source, *run) for source in sources for run in _runs(source, output, edges)]
    runs.sort(key=lambda run: -run[4])
    del runs[MOST_RUNS + min(len(edges), 4 * MOST_RUNS) :]
    cuts = sorted(
        edges
        | {end for _, start, _, length, _ in runs for end in (start, start + length)}
        | {end for start, stop, _ in computed for end in (start, stop)}
        | (set(range(len(output))) if effort is WIDE and len(output) < 30 else set())
    )
    copies = [copy for run in runs for copy in _spans(problem, *run[:4], cuts, edges, effort)]
    used = [*computed, *(copy[:3] for copy in copies)]
    constants = list(_constants(problem, sources, used, edges))
    fills = [(*run.span(), 0.4) for run in FILLER.finditer(output) if len(problem.outputs) > 1]
    ahead, behind = _cheapest([*used, *constants, *fills], len(output))

    def waste(span: Copy | tuple[int, int, float]) -> float:
        return ahead[span[0]] + span[2] + behind[span[1]] - behind[0]

    if behind[0] == inf:
        return Alignment([], [], True)
    ranked = sorted(((waste(copy), copy) for copy in copies), key=lambda pair: pair[0])
    limit = max(effort.spans, sum(each < 1e-6 for each, _ in ranked[: 4 * effort.spans]))
    kept = [pair for pair in ranked[:limit] if pair[0] <= effort.slack]
    spans = [*computed, *(copy for _, copy in kept)]
    starts, stops = {0, *(span[1] for span in spans)}, {len(output), *(span[0] for span in spans)}
    between = sorted((c for c in constants if c[0] in starts and c[1] in stops), key=waste)
    chosen = [span[:2] for span in between[: max(MOST_CONSTANTS, 2 * limit)]]
    return Alignment(kept, chosen, limit < 4 * effort.spans)


def _runs(source: Source, output: str, edges: set[int]) -> Iterator[tuple[int, int, int, float]]:
    """The common runs that could be pieces: start in the output and the source, length, worth."""
    for start, offset, length in common_runs(output, source.lead):
        aligned = 1.5 * (offset in source.edges) + (offset + length in source.edges)
        if length > 1 or aligned or len(output) < 5:
            fits = (start in edges) + (start + length in edges)
            plain = length == 1 and not output[start].isalnum()
            yield start, offset, length, length + aligned + fits / 2 - 3 * plain


def _spans(
    problem: Problem,
    source: Source,
    begin: int,
    offset: int,
    length: int,
    cuts: list[int],
    edges: set[int],
    effort: Effort,
) -> Iterator[Copy]:
    """The spans between cuts in one run."""
    output, shift, end = problem.outputs[0], offset - begin, begin + length
    within = cuts[bisect_left(cuts, begin) : bisect_right(cuts, end)]
    inner = [cut for cut in within if source.is_boundary(cut + shift)]
    if effort is not WIDE:
        inner = [
            c
            for c in inner
            if c in edges or c + shift in source.edges or min(c - begin, end - c) < 3
        ]
    if len(inner) > MOST_CUTS_IN_A_RUN:
        inner = inner[: MOST_CUTS_IN_A_RUN // 2] + inner[-MOST_CUTS_IN_A_RUN // 2 :]
    base = 1 + source.prior.cost / 3.5
    for index, start in enumerate(inner):
        opening = _cut_cost(source, output, edges, start, shift, output[start : start + 1])
        for stop in inner[index + 1 :]:
            wanted, taken = output[start:stop], source.lead[start + shift : stop + shift]
            closing = _cut_cost(source, output, edges, stop, shift, output[stop - 1])
            if stop - start == 1 and start + shift in source.edges:
                closing /= 3  # An initial.
            cost = base + opening + closing
            if taken != wanted:
                if wanted not in (
                    taken.upper(),
                    taken.lower(),
                    taken.capitalize(),
                    taken.swapcase(),
                ):
                    cost += 0.1 if wanted.istitle() or " " in wanted else inf
                cost += 0.2
            if not any(map(str.isalnum, wanted)) and wanted != output:
                cost += inf if all(wanted in other for other in problem.outputs) else 0.3
            if cost < inf:
                yield Copy(start, stop, cost, source, start + shift)


def _cut_cost(
    source: Source, output: str, edges: set[int], at: int, shift: int, inside: str
) -> float:
    cost = 0.55 * (at + shift not in source.edges) + 0.2 * (at not in edges)
    if 0 < at < len(output) and 0 < at + shift < len(source.lead) and not inside.isalnum():
        cost += 0.9 if inside.isspace() else 0.4
    return cost


def _constants(
    problem: Problem, sources: list[Source], used: list[tuple[int, int, float]], edges: set[int]
) -> Iterator[tuple[int, int, float]]:
    """Spans from the end of one piece to the start of another that every output holds."""
    output = problem.outputs[0]
    given = "\0".join(source.lead for source in sources if not source.prior.cost).lower()
    charge = [0.0] * (len(output) + 1)
    for word in _WORD.finditer(kinds(output)):
        text = word[0]
        copied = output[word.start() : word.end()].lower() in given
        total = 1.3 if copied else 2.0 if text[0] == "9" or text.isupper() else 0.9
        if not copied and text.isupper():
            total = 1.5 * len(text)  # Perhaps initials.
        for at in range(*word.span()):
            charge[at + 1] = total / len(text)
    spent = np.cumsum(charge).tolist()
    stops = sorted({len(output), *(start for start, _, _ in used)})
    for start in sorted({0, *(stop for _, stop, _ in used)}):
        later = [stop for stop in stops if stop > start]
        for stop in later[:LONGEST_CONSTANT] + later[LONGEST_CONSTANT:][-1:]:
            if any(output[start:stop] not in other for other in problem.outputs[1:]):
                break
            inside = (start not in edges) + (stop not in edges)
            memorised = 2.5 * (stop - start == len(output) and len(problem.outputs) == 1)
            yield start, stop, 0.25 + spent[stop] - spent[start] + 0.3 * inside + memorised


def _cheapest(spans: list[tuple[int, int, float]], length: int) -> tuple[list[float], list[float]]:
    """The least cost of spelling the output up to each offset, and from it."""
    ahead, behind = [0.0] + [inf] * length, [inf] * length + [0.0]
    spans = sorted(spans)
    for start, stop, cost in spans:
        ahead[stop] = min(ahead[stop], ahead[start] + cost)
    for start, stop, cost in reversed(spans):
        behind[start] = min(behind[start], behind[stop] + cost)
    return ahead, behind
