"""Solves one problem: without a branch if that is natural, and otherwise with."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import exp, inf

from likeso.language import tree
from likeso.result import Obstacle
from likeso.rows import is_blank
from likeso.synthesis.branching.decisions import branches
from likeso.synthesis.branching.groups import partition
from likeso.synthesis.branching.lookups import lookups
from likeso.synthesis.candidates import Candidate, nothing, rank
from likeso.synthesis.generator import Scorer
from likeso.synthesis.obstacles import stray_space, typo
from likeso.synthesis.problem import Problem
from likeso.synthesis.search import Search, straight_space

# A program without a branch needs no rival with one, if it costs less than this for each piece
# that it reads, and no example has an empty output.
NATURAL_COST = 8.5
# Kinds of program are weighed against each other by their best one's prior cost, and by this
# much for failing on every row. The costs are rough, so their differences count half.
FAILURE_COST = 12.0
TEMPERATURE = 2.0


@dataclass(frozen=True)
class Solution:
    candidates: list[Candidate]
    """Best first. What their masses lack from 1 has not been sampled."""
    complete: bool = True
    search: Search | None = None
    """The search without a branch, which can go on."""
    obstacle: Obstacle | None = None


def solve(problem: Problem, scorer: Scorer) -> Solution:
    outputs = {example.output for example in problem.examples}
    if outputs in ({""}, {None}):
        return Solution([nothing(problem, outputs.pop())])
    direct = None not in outputs and any(outputs)
    straight = _straight(problem, scorer, wide=False) if direct else Solution([])
    if straight.candidates and (len(problem.examples) == 1 or _is_natural(problem, straight)):
        return straight
    groups = partition(problem.names, problem.examples)
    # A wide search seldom succeeds, so it is first tried without the unlabelled rows.
    bare = Problem(problem.names, problem.examples)
    if direct and not straight.candidates and straight_space(bare, wide=True).edges:
        straight = _straight(problem, scorer, wide=True)
    cost = straight.candidates[0].cost if straight.candidates else inf
    if direct and (obstacle := stray_space(problem, cost)):
        return Solution([], obstacle=obstacle)
    branched: list[Candidate] = []
    if groups and len(groups) > 1:
        cheapest = min(group.cost for group in groups if not group.is_empty) if any(outputs) else 0
        if cost > cheapest + NATURAL_COST and (obstacle := typo(problem, groups, scorer)):
            return Solution([], obstacle=obstacle)
        branched = branches(problem, groups, scorer)
    kinds = [
        rank(problem, kind) for kind in (straight.candidates, branched, lookups(problem)) if kind
    ]
    return replace(straight, candidates=rank(problem, _mixed(problem, kinds)))


def _straight(problem: Problem, scorer: Scorer, wide: bool) -> Solution:
    space = straight_space(problem, wide)
    if not space.edges:
        return Solution([], space.complete)
    search = Search(space, scorer)
    return Solution(search.ranked, space.complete, search)


def _failures(problem: Problem, candidate: Candidate) -> float:
    pairs = zip(candidate.outputs[problem.real], problem.inputs, strict=True)
    failed = sum(output is None and not is_blank(row) for output, row in pairs)
    return failed and failed / len(problem.inputs)


def _is_natural(problem: Problem, straight: Solution) -> bool:
    best = straight.candidates[0]
    read = sum(not isinstance(part, tree.Text) for part in best.parts)
    return best.cost < NATURAL_COST * min(max(read, 1), 3) and all(problem.outputs)


def _mixed(problem: Problem, kinds: list[list[Candidate]]) -> Iterator[Candidate]:
    nulls = any(example.output is None for example in problem.examples)
    costs = [
        best.cost + FAILURE_COST * _failures(problem, best) * (not nulls) for best, *_ in kinds
    ]
    weights = [exp((min(costs) - cost) / TEMPERATURE) for cost in costs]
    for kind, weight in zip(kinds, weights, strict=True):
        yield from (replace(each, mass=each.mass * weight / sum(weights)) for each in kind)
