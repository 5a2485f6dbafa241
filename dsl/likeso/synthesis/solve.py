"""Solves one problem: without a branch if that is natural, and otherwise with."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import exp, inf

from likeso.language.program import Program
from likeso.language.tree import Example
from likeso.result import Obstacle
from likeso.rows import is_blank
from likeso.synthesis import obstacles
from likeso.synthesis.assembling.alignment import charges
from likeso.synthesis.assembling.drawing import Drawing, candidate
from likeso.synthesis.assembling.space import Space
from likeso.synthesis.branching.bands import bands
from likeso.synthesis.branching.conditions import Conditions
from likeso.synthesis.branching.decisions import branches
from likeso.synthesis.branching.groups import Group, empty_groups, label_groups, partition
from likeso.synthesis.branching.lookups import lookups, tables_of_parts
from likeso.synthesis.candidates import Candidate, constant, rank
from likeso.synthesis.generator import Generator
from likeso.synthesis.problem import Problem
from likeso.synthesis.straight import QUICK, THOROUGH, UTMOST, WIDE, Search, is_natural, with_lead
from likeso.synthesis.subproblems import Subproblems

# Kinds of program are weighed against each other by their best one's prior cost, and by this
# much for failing on every row. The costs are rough, so their differences count half.
FAILING_KIND = 12.0
TEMPERATURE = 2.0
# The widest search is spared where some program costs less than this for each example.
CONVINCING_COST = 6.0
ODD_PIECE = 6.5
"""Few that people mean cost more."""
MOST_SUSPECTS = 5
MOST_TABLES = 3
MEMORY_COST = 3.0
"""What it costs to spell out one more example, beside its characters."""


@dataclass(frozen=True)
class Solution:
    candidates: list[Candidate]
    """Best first. What their masses lack from 1 has not been sampled."""
    complete: bool = True
    drawing: Drawing | None = None
    """Of programs without a branch. It can go on."""
    obstacle: Obstacle | None = None


def solve(problem: Problem, generator: Generator) -> Solution:
    outputs = {example.output for example in problem.examples}
    if outputs in ({""}, {None}):
        return Solution([constant(problem, outputs.pop())])
    return _Solver(problem, generator).solve()


class _Solver:
    def __init__(self, problem: Problem, generator: Generator) -> None:
        self.problem, self.generator = problem, generator
        self.subproblems = Subproblems(problem, generator)
        self.valued = tuple(example for example in problem.examples if example.output)
        self.is_full = len(self.valued) == len(problem.examples)

    def solve(self) -> Solution:
        space = self._straight() if self.is_full else None
        if space and len(self.problem.examples) == 1:
            return self._from_one_example(space)
        if space and is_natural(space):
            slip = self._slip_behind(space)
            return Solution([], obstacle=slip) if slip else self._drawn(space)
        groups = self._groups()
        outliers = obstacles.outliers(self.subproblems, self._suspects(groups))
        for_all = groups[0].cost if groups and not groups[1:] else inf
        least = space.cheapest[0] if space else for_all
        if slip := obstacles.slip(self.subproblems, outliers, least):
            return Solution([], obstacle=slip)
        if (found := self._by_any_means(space, groups)).candidates:
            return found
        odd = self.problem.examples[outliers[0].place] if outliers else None
        return Solution([], False, obstacle=obstacles.without_a_program(self.problem.examples, odd))

    def _from_one_example(self, space: Space) -> Solution:
        found = self._drawn(space)
        for best in found.candidates[:1]:
            program = Program(self.problem.names, best.expr)
            if obstacle := obstacles.miscopied_word(self.problem.examples[0], program):
                return Solution([], obstacle=obstacle)
        return found

    def _by_any_means(self, space: Space | None, groups: list[Group] | None) -> Solution:
        """Branches, tables, bands and the widest search, weighed against each other."""
        problem, conditions = self.problem, Conditions(self.problem)
        branched = self._branched(groups, conditions)
        tabled = lookups(conditions) or self._with_tables(conditions)
        chosen = [kind for kind in (branched, tabled, bands(conditions)) if kind]
        least = min((kind[0].cost for kind in chosen), default=inf)
        # Two examples always make two branches, so there a third is better than a wider search.
        enough = CONVINCING_COST * len(problem.examples) if problem.examples[2:] else inf
        if space and min(least, space.cheapest[0]) >= enough:
            space = self.subproblems.space(with_lead(problem), WIDE if least < inf else UTMOST)
        straight = self._drawn(space) if space else Solution([])
        kinds = [rank(problem, kind) for kind in (straight.candidates, *chosen) if kind]
        complete = straight.complete and (groups is not None or bool(tabled))
        candidates = rank(problem, _mixed(problem, kinds)) if kinds else []
        return Solution(candidates, complete, straight.drawing)

    def _branched(self, groups: list[Group] | None, conditions: Conditions) -> list[Candidate]:
        """By these groups or by the outputs' labels, whichever gives the cheaper program."""
        splits = {
            frozenset(frozenset(group.examples) for group in split): split
            for split in (groups, label_groups(self.problem))
            if split is not None
        }
        whole = (split + empty_groups(self.problem.examples) for split in splits.values())
        found = (branches(self.subproblems, every, conditions) for every in whole if every[1:])
        return min(filter(None, found), key=lambda kind: kind[0].cost, default=[])

    def _straight(self) -> Space:
        """Steps are proposed on the lead, so another may see what the first one hides."""
        led = with_lead(self.problem)
        space = self.subproblems.space(led, THOROUGH)
        if not is_natural(space) and led.examples[1:]:
            newest = self.problem.examples[-1]
            other = newest if newest != led.examples[0] else led.examples[1]
            examples = (other, *(each for each in led.examples if each != other))
            second = self.subproblems.space(replace(led, examples=examples), QUICK)
            space = min(space, second, key=lambda each: each.cheapest[0])
        return space

    def _drawn(self, space: Space) -> Solution:
        if not space.edges or not (is_natural(space) or self._is_worth(space.cheapest[0])):
            return Solution([], space.complete)
        drawing = Drawing(space, self.generator)
        return Solution(drawing.ranked, space.complete, drawing)

    def _is_worth(self, cost: float) -> bool:
        """A program that costs more than to spell out the examples fits by coincidence."""
        outputs = self.problem.outputs
        spelled = sum(sum(charges(output, "")) + MEMORY_COST for output in outputs)
        return len(outputs) == 1 or cost <= spelled

    def _slip_behind(self, space: Space) -> Obstacle | None:
        """A natural program may still bend to fit a slip: by an odd piece, or a stray space."""
        cost, path = space.cheapest
        is_odd = any(
            not (p := space.pieces[at]).constant and p.term.cost > ODD_PIECE for at in path
        )
        untidy = [each for each in self.valued if each.output != (each.output or "").strip()]
        suspects = (
            untidy
            if len(untidy) == 1
            else self._suspects(None)
            if is_odd and self.valued[2:]
            else []
        )
        return obstacles.slip(
            self.subproblems, obstacles.outliers(self.subproblems, suspects), cost
        )

    def _groups(self) -> list[Group] | None:
        """Of the examples that have an output."""
        if self.valued and not self.is_full:
            space = self.subproblems.space(with_lead(self.problem.only(self.valued)), THOROUGH)
            if is_natural(space) or (space.edges and len(self.valued) == 1):
                return [Group(self.valued, candidate(space, space.cheapest[1], 1.0))]
        return partition(self.subproblems)

    def _suspects(self, groups: list[Group] | None) -> list[Example]:
        """If all but one example share a plain program, only that one can be a slip."""
        sizes = sorted(len(group.examples) for group in groups or ())
        if len(sizes) == 1 and not self.is_full:
            return []
        if groups and len(sizes) == 2 and sizes[0] == 1 < sizes[1]:
            shared = max(groups, key=lambda group: len(group.examples))
            if shared.cost < ODD_PIECE or len(self.valued) > MOST_SUSPECTS:
                return [group.examples[0] for group in groups if group is not shared]
        return list(self.valued) if len(self.valued) <= MOST_SUSPECTS else []

    def _with_tables(self, conditions: Conditions) -> list[Candidate]:
        tables = (
            sorted(tables_of_parts(conditions), key=lambda t: t.promise) if self.is_full else []
        )
        if not tables:
            return []
        space = Search(self.problem, self.generator, tables[:MOST_TABLES]).space(QUICK)
        return Drawing(space, self.generator).ranked if space.edges else []


def _failures(problem: Problem, found: Candidate) -> float:
    pairs = zip(found.outputs[problem.real], problem.inputs, strict=True)
    failed = sum(output is None and not is_blank(row) for output, row in pairs)
    return failed and failed / len(problem.inputs)


def _mixed(problem: Problem, kinds: list[list[Candidate]]) -> Iterator[Candidate]:
    nulls = any(example.output is None for example in problem.examples)
    costs = [
        best.cost + FAILING_KIND * _failures(problem, best) * (not nulls) for best, *_ in kinds
    ]
    weights = [exp((min(costs) - cost) / TEMPERATURE) for cost in costs]
    for kind, weight in zip(kinds, weights, strict=True):
        yield from (replace(each, mass=each.mass * weight / sum(weights)) for each in kind)
