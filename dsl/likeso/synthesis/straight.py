"""The search for programs without a branch. It tries harder only while it has no natural one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from likeso.language.tree import Example
from likeso.synthesis.assembling.drawing import Drawing
from likeso.synthesis.assembling.pieces import OPTIONAL, Effort, Pieces
from likeso.synthesis.assembling.space import Space, version_space
from likeso.synthesis.candidates import PIECE_COST, Candidate
from likeso.synthesis.exploring.explorer import MOST_COLUMNS_IN_ALL, Explorer
from likeso.synthesis.exploring.goals import Goals
from likeso.synthesis.exploring.nearness import LONGEST_GIVEN, LONGEST_WANTED, runs
from likeso.synthesis.exploring.schedule import (
    Bounds,
    explore,
    first_round,
    try_fields,
    try_loops,
    try_near_misses,
)
from likeso.synthesis.generator import Generator
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import row_text
from likeso.synthesis.terms.term import Term

QUICK = Effort(work=30, unlikely=0.01, slack=4.0, spans=10, rewrites=3, guesses=0, depth=1)
THOROUGH = Effort(work=50, unlikely=0.001, slack=5.0, spans=14, rewrites=4, guesses=2, depth=2)
WIDE = Effort(work=120, unlikely=0.0, slack=10.0, spans=24, rewrites=6, guesses=6, depth=3)
UTMOST = WIDE._replace(work=480)

# A program is natural if it costs less than this for its first piece that reads the input, this for
# each of the next two, and this for each further one. Words in its constants do not count.
NATURAL_COSTS = (8.5, 6.0, 6.0)
FURTHER_COST = 4.0
# Several dear pieces fit many examples by coincidence less often than few. So those after the first
# may cost this share more for each example after the second, up to a limit. Pieces that some
# examples lack can be patched together to fit anything, and get no such leeway.
LEEWAY, MOST_LEEWAY = 0.15, 0.45
CHEAPEST_STEP = 1.0


def is_natural(space: Space) -> bool:
    cost, path = space.cheapest
    pieces = [space.pieces[index] for index in path]
    read = sum(not piece.constant for piece in pieces)
    for piece in pieces if read else ():
        if piece.constant and not any(map(str.isdecimal, piece.term.values[0])):
            cost -= max(piece.term.cost - FURTHER_COST, 0)
    further = sum(NATURAL_COSTS[1:read]) + FURTHER_COST * max(read - len(NATURAL_COSTS), 0)
    is_patched = any(OPTIONAL.name in piece.term.tags for piece in pieces)
    leeway = 0.0 if is_patched else min(LEEWAY * len(space.problem.examples[2:]), MOST_LEEWAY)
    return cost < NATURAL_COSTS[0] + further * (1 + leeway)


def with_lead(problem: Problem) -> Problem:
    """The lead is the example whose output has the most parts, and whose input the most marks."""

    def richness(example: Example) -> tuple[int, ...]:
        given = row_text(example.inputs)[:LONGEST_GIVEN].lower()
        output = (example.output or "")[:LONGEST_WANTED].lower()
        marks = {character for character in given if not character.isalnum()}
        return runs(given, output), sum(map(bool, example.inputs)), len(marks), len(output)

    if len(problem.examples) == 1:
        return problem
    return replace(problem, examples=tuple(sorted(problem.examples, key=richness, reverse=True)))


def _bodies(generator: Generator, problem: Problem) -> list[Candidate]:
    """For a loop. Most that are tried have none, so they get little effort."""
    if not all(problem.outputs):
        return []
    space = Search(with_lead(problem), generator).space(QUICK)
    return Drawing(space, generator).ranked if is_natural(space) else []


class Search:
    def __init__(self, problem: Problem, generator: Generator, given: Sequence[Term] = ()) -> None:
        """Every example must have some output."""
        learn = partial(_bodies, generator)
        self.explorer = Explorer(problem, generator, learn, Goals(problem), given)
        self._spaces: dict[Effort, Space] = {}

    def space(self, most: Effort) -> Space:
        """The first that is natural, or else the cheapest."""
        found = []
        for effort in QUICK, THOROUGH, WIDE, UTMOST:
            if effort not in self._spaces:
                self._spaces[effort] = self._space(effort)
            found.append(self._spaces[effort])
            if effort is most or is_natural(found[-1]):
                break
        return min(reversed(found), key=lambda space: round(space.cheapest[0], 6))

    def _space(self, effort: Effort) -> Space:
        """Few programs fit several examples, so a natural one that comes easily is taken."""
        pieces = self._pieces(effort)
        if effort is QUICK and len(pieces.problem.examples) > 1 and not pieces.problem.refused:
            pieces.is_hasty = True
            if is_natural(space := version_space(pieces)):
                return space
            pieces.is_hasty = False
        return version_space(pieces)

    def _pieces(self, effort: Effort) -> Pieces:
        explorer = self.explorer
        if effort is not QUICK:
            explorer.allows_gaps = len(explorer.problem.examples) > 1
            if effort is THOROUGH:
                explorer.roots = list(dict.fromkeys([*explorer.roots, *explorer.columns]))[
                    :MOST_COLUMNS_IN_ALL
                ]
            first_round(explorer, 0.0)
            try_loops(explorer)
            try_fields(explorer)
            try_near_misses(explorer)
            explore(explorer, effort.work, Bounds(unlikely=effort.unlikely))
            return Pieces(explorer, effort)
        first_round(explorer, effort.unlikely)
        pieces, before = Pieces(explorer, effort), explorer.findings
        # Only views that could still lead to a rival of the best so far are worth more steps.
        dearest = pieces.alignment.least_cost - PIECE_COST - CHEAPEST_STEP
        explore(explorer, effort.work, Bounds(dearest, effort.unlikely))
        if pieces.is_repetitive:
            try_loops(explorer)
        return pieces if explorer.findings == before else Pieces(explorer, effort)
