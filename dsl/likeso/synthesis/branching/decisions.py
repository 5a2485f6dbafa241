"""Puts the groups' programs in a chain of conditions and fallbacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from math import exp, log
from operator import or_
from typing import NamedTuple

from likeso.language import tree
from likeso.language.tree import Expr, Row, Value
from likeso.rows import is_blank
from likeso.synthesis.branching.conditions import Condition, conditions
from likeso.synthesis.branching.groups import Group
from likeso.synthesis.candidates import Candidate
from likeso.synthesis.generator import Scorer
from likeso.synthesis.prior import prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.search import Search, straight_space
from likeso.synthesis.shapes import likeness, outline

BEAM = 6
MOST_CONDITIONS = 12
MOST_IN_A_BRANCH = 5
FALLBACK_COST = 1.0
# What it costs to send a row to a branch that fails on it, whose examples it is unlike, or
# whose outputs its own is unlike.
FAILS, UNLIKE_INPUT, UNLIKE_OUTPUT = 4.0, 4.0, 1.5
# However many rows there are, together they count as this many.
WEIGHT_OF_ROWS = 6


class Step(NamedTuple):
    group: int
    condition: Expr | None
    """`None` for a fallback, and for the last step."""
    programs: list[Candidate]
    rows: int
    """A bit for each row that it takes."""


class Chain(NamedTuple):
    cost: float
    steps: tuple[Step, ...]
    rows: int
    """A bit for each row still to take."""


def branches(problem: Problem, groups: list[Group], scorer: Scorer) -> list[Candidate]:
    """Their masses add up to 1 at most."""
    real = range(problem.real.start, problem.real.stop)
    near = [
        [
            max(likeness(problem.rows[row], each.inputs) for each in group.examples)
            for group in groups
        ]
        for row in real
    ]
    homes = [row.index(max(row)) for row in near]
    tests = conditions(problem)
    chains: list[Chain] = []
    for _ in range(2):  # Each branch is ranked on its own rows, which are known only afterwards.
        chains = _Chains(problem, groups, scorer, tests, near, homes).best() or chains
        taken = [
            next(s.group for s in chains[0].steps if s.rows >> row & 1) for row in real if chains
        ]
        if taken in (homes, []):
            break
        homes = taken
    total = sum(exp(chains[0].cost - chain.cost) for chain in chains)
    return [
        candidate
        for chain in chains
        for candidate in _candidates(problem, chain, exp(chains[0].cost - chain.cost) / total)
    ]


class _Chains:
    def __init__(
        self,
        problem: Problem,
        groups: list[Group],
        scorer: Scorer,
        tests: list[Condition],
        near: list[list[float]],
        homes: list[int],
    ) -> None:
        self.problem, self.groups, self.scorer = problem, groups, scorer
        self.tests, self.homes = tests, homes
        self.bits = [sum(1 << problem.examples.index(each) for each in g.examples) for g in groups]
        self._programs: dict[tuple[int, int], list[Candidate]] = {}
        self.near = near

    def programs(self, index: int, avoid: int = 0) -> list[Candidate]:
        """A group's programs that fail on some examples, with outputs on all the problem's rows."""
        if (index, avoid) not in self._programs:
            self._programs[index, avoid] = self._search(index, avoid)
        return self._programs[index, avoid]

    def _search(self, index: int, avoid: int) -> list[Candidate]:
        problem, group = self.problem, self.groups[index]
        if group.is_empty:
            nothing = group.examples[0].output
            expr = tree.Null() if nothing is None else tree.Text("")
            return (
                []
                if avoid
                else [Candidate(1.0, lambda: expr, (nothing,) * len(problem.rows), 0, 0)]
            )
        own = tuple(
            row for row, home in zip(problem.inputs, self.homes, strict=True) if home == index
        )
        avoided = tuple(row for bit, row in enumerate(problem.rows) if avoid >> bit & 1)
        given = {*own, *avoided, *(each.inputs for each in group.examples)}
        probes = tuple(row for row in problem.rows if row not in given)
        part = replace(problem, examples=group.examples, inputs=own, probes=probes, avoid=avoided)
        space = straight_space(part)
        if not space.edges:
            return []
        place = {row: at for at, row in enumerate(space.problem.rows)}
        return [
            replace(each, outputs=tuple([each.outputs[place[row]] for row in problem.rows]))
            for each in Search(space, self.scorer).ranked[: 3 * MOST_IN_A_BRANCH]
        ]

    def best(self) -> list[Chain]:
        chains = [Chain(0.0, (), (1 << len(self.problem.rows)) - 1)]
        for _ in self.groups:
            longer = sorted(
                (new for chain in chains for new in self._extend(chain)), key=self._outlook
            )
            distinct = {
                frozenset((s.group, s.rows) for s in chain.steps): chain for chain in longer[::-1]
            }
            chains = sorted(distinct.values(), key=self._outlook)[:BEAM]
        return chains

    def _outlook(self, chain: Chain) -> float:
        """Its cost, if each row still to take goes where it fits best."""
        left = [g for g in range(len(self.groups)) if all(step.group != g for step in chain.steps)]
        rows = (
            [row for row in range(len(self.problem.rows)) if chain.rows >> row & 1] if left else []
        )
        return chain.cost + sum(
            min(self._misfit(g, self.programs(g)[:1], 1 << row) for g in left) for row in rows
        )

    def _extend(self, chain: Chain) -> Iterator[Chain]:
        left = [g for g in range(len(self.groups)) if all(step.group != g for step in chain.steps)]
        for index in left:
            others = sum(self.bits[g] for g in left if g != index)
            for cost, step in self._steps(index, others, chain.rows):
                if step.programs:
                    cost += self._misfit(index, step.programs, step.rows)
                    yield Chain(chain.cost + cost, (*chain.steps, step), chain.rows & ~step.rows)

    def _steps(self, index: int, others: int, rows: int) -> Iterator[tuple[float, Step]]:
        own, programs = self.bits[index], self.programs(index)
        if not others:
            yield 0.0, Step(index, None, programs, rows)
            return
        fitting = [test for test in self.tests if test.examples & (own | others) == own]
        for test in fitting[:MOST_CONDITIONS]:
            yield test.cost, Step(index, test.expr, programs, test.rows & rows)
        failing = (
            self.programs(index, others)
            if programs and programs[0].tags != prior("constant").tags
            else []
        )
        for each in failing[:3]:
            taken = sum(1 << row for row, output in enumerate(each.outputs) if output is not None)
            dearer = max(each.cost - programs[0].cost, 0) - log(each.mass / failing[0].mass)
            yield FALLBACK_COST + dearer, Step(index, None, [replace(each, mass=1.0)], taken & rows)

    def _misfit(self, index: int, programs: list[Candidate], rows: int) -> float:
        problem, group = self.problem, self.groups[index]
        if not programs:
            return FAILS
        usual = {outline(each.output or "") for each in group.examples}
        total = 0.0
        for row, near in enumerate(self.near, problem.real.start):
            if rows >> row & 1:
                output = programs[0].outputs[row]
                total += UNLIKE_INPUT * (max(near) - near[index])
                if output is None and not group.is_empty:
                    total += FAILS
                elif outline(output or "") not in usual or group.is_empty:
                    total += UNLIKE_OUTPUT
        return total and total * min(1, WEIGHT_OF_ROWS / len(self.near))


def _candidates(problem: Problem, chain: Chain, weight: float) -> Iterator[Candidate]:
    """The chain with each branch's best program, and with one branch's runner-up."""
    steps = chain.steps
    best = [step.programs[0] for step in steps]
    choices = [best] + [
        [*best[:at], other, *best[at + 1 :]]
        for at, step in enumerate(steps)
        for other in step.programs[1:MOST_IN_A_BRANCH]
    ]
    homes = [
        next(at for at, s in enumerate(steps) if s.rows >> row & 1)
        for row in range(len(problem.rows))
    ]
    fallback = any(step.condition is None for step in steps[:-1])
    for chosen in choices:
        mass = reduce(lambda total, each: total * each.mass, chosen, weight)
        outputs: list[Value] = [chosen[home].outputs[row] for row, home in enumerate(homes)]
        cost = sum(each.cost for each in chosen) + prior("branch").cost * (len(steps) - 1)
        tags = reduce(
            or_, (each.tags for each in chosen), prior("branch", "fallback" * fallback).tags
        )
        nulls = [each.inputs for each in problem.examples if each.output is None]
        yield Candidate(mass, partial(_spell, steps, chosen, nulls), tuple(outputs), cost, tags)


def _spell(steps: Sequence[Step], chosen: Sequence[Candidate], nulls: list[Row]) -> Expr:
    expr = chosen[-1].expr
    for step, program in zip(steps[-2::-1], chosen[-2::-1], strict=True):
        if step.condition:
            expr = tree.If(step.condition, program.expr, expr)
        elif expr == tree.Null() and all(map(is_blank, nulls)):
            expr = program.expr  # To fail on a blank row is no fault, and others stay reported.
        else:
            expr = tree.Fallback(
                (program.expr, *(expr.parts if isinstance(expr, tree.Fallback) else [expr]))
            )
    return expr
