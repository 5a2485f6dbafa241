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
from likeso.synthesis.branching.conditions import conditions
from likeso.synthesis.branching.groups import Group
from likeso.synthesis.candidates import Candidate, nothing
from likeso.synthesis.generator import Scorer
from likeso.synthesis.prior import prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.search import Search, straight_space
from likeso.synthesis.shapes import likeness, outline

BEAM = 6
MOST_CONDITIONS = 12
MOST_IN_A_BRANCH = 5
FALLBACK_COST = 1.0
LONGEST_LABEL = 20
PLAIN_CONDITION = 3.5
"""The cost below which a condition asks about a kind of character or a shared word."""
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
    cost: float = 0.0


class Chain(NamedTuple):
    cost: float
    steps: tuple[Step, ...]
    rows: int
    """A bit for each row still to take."""

    def homes(self, problem: Problem) -> list[int]:
        """The group that takes each row."""
        rows = range(len(problem.rows))
        return [next(step.group for step in self.steps if step.rows >> row & 1) for row in rows]


def branches(problem: Problem, groups: list[Group], scorer: Scorer) -> list[Candidate]:
    """Their masses add up to 1 at most."""
    search, chains = _Chains(problem, groups, scorer), list[Chain]()
    for _ in range(2):  # Each branch is ranked on its own rows, which are known only afterwards.
        chains = search.best() or chains
        if not chains or (homes := chains[0].homes(problem)[problem.real]) == search.homes:
            break
        search.homes = homes
    chains = [chain for chain in chains if not _memorises(problem, groups, chain)]
    total = sum(exp(chains[0].cost - chain.cost) for chain in chains)
    return [
        candidate
        for chain in chains
        for candidate in _candidates(problem, chain, exp(chains[0].cost - chain.cost) / total)
    ]


def _memorises(problem: Problem, groups: list[Group], chain: Chain) -> bool:
    """Whether several examples each get a branch that mostly spells out their own output.

    A short label that other real rows get too is a class, and not a memory.
    """
    real = (1 << problem.real.stop) - (1 << problem.real.start)
    labels = all(len(output) <= LONGEST_LABEL for output in problem.outputs)
    memorised = 0
    for step in chain.steps:
        (inputs, output), *others = groups[step.group].examples
        parts = step.programs[0].parts
        spelled = "".join(part.value for part in parts if isinstance(part, tree.Text))
        is_class = labels and spelled == output and step.rows & real and step.cost < PLAIN_CONDITION
        if output and not (others or is_blank(inputs) or is_class):
            memorised += 2 * sum(map(str.isalnum, spelled)) > sum(map(str.isalnum, output))
    return memorised > 1


class _Chains:
    def __init__(self, problem: Problem, groups: list[Group], scorer: Scorer) -> None:
        self.problem, self.groups, self.scorer = problem, groups, scorer
        self.tests = conditions(problem)
        self.bits = [sum(1 << problem.examples.index(each) for each in g.examples) for g in groups]
        self.near = [
            [max(likeness(row, each.inputs) for each in group.examples) for group in groups]
            for row in problem.inputs
        ]
        self.homes = [near.index(max(near)) for near in self.near]
        """The group that each real row is taken to belong to."""
        self._programs: dict[tuple[int, tuple[Row, ...]], list[Candidate]] = {}

    def programs(self, index: int) -> list[Candidate]:
        """A group's programs, with their outputs on all the problem's rows."""
        homes = zip(self.problem.inputs, self.homes, strict=True)
        own = tuple(row for row, home in homes if home == index)
        if (index, own) not in self._programs:
            self._programs[index, own] = self._search(self.groups[index], own)
        return self._programs[index, own]

    def _search(self, group: Group, own: tuple[Row, ...]) -> list[Candidate]:
        problem = self.problem
        if group.is_empty:
            return [nothing(problem, group.examples[0].output)]
        given = {*own, *(each.inputs for each in group.examples)}
        probes = tuple(row for row in problem.rows if row not in given)
        space = straight_space(replace(problem, examples=group.examples, inputs=own, probes=probes))
        if not space.edges:
            return []
        search = Search(space, self.scorer)
        found = search.ranked
        if len(self.groups) == 2:  # A fallback may need a rarer program, which fails on the rest.
            drawn = {each.outputs for each in found}
            found = found + [each for each in search.neighbours() if each.outputs not in drawn]
        place = {row: at for at, row in enumerate(space.problem.rows)}
        order = [place[row] for row in problem.rows]
        return [replace(each, outputs=tuple([each.outputs[at] for at in order])) for each in found]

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

    def _left(self, chain: Chain) -> list[int]:
        """The groups that have no step yet."""
        return [g for g in range(len(self.groups)) if all(step.group != g for step in chain.steps)]

    def _outlook(self, chain: Chain) -> float:
        """Its cost, if each row still to take goes where it fits best."""
        left = self._left(chain)
        rows = (
            [row for row in range(len(self.problem.rows)) if chain.rows >> row & 1] if left else []
        )
        return chain.cost + sum(
            min(self._misfit(g, self.programs(g)[:1], 1 << row) for g in left) for row in rows
        )

    def _extend(self, chain: Chain) -> Iterator[Chain]:
        left = self._left(chain)
        for index in left:
            others = sum(self.bits[g] for g in left if g != index)
            for step in self._steps(index, others, chain.rows):
                if step.programs:
                    cost = step.cost + self._misfit(index, step.programs, step.rows)
                    yield Chain(chain.cost + cost, (*chain.steps, step), chain.rows & ~step.rows)

    def _steps(self, index: int, others: int, rows: int) -> Iterator[Step]:
        own, programs = self.bits[index], self.programs(index)
        if not others:
            yield Step(index, None, programs, rows)
            return
        fitting = [test for test in self.tests if test.examples & (own | others) == own]
        for test in fitting[:MOST_CONDITIONS]:
            yield Step(index, test.expr, programs, test.rows & rows, test.cost)
        rest = [row for row in range(others.bit_length()) if others >> row & 1]
        failing = [each for each in programs if all(each.outputs[row] is None for row in rest)]
        for each in failing[:3] if not self.groups[index].is_empty else ():
            taken = sum(1 << row for row, output in enumerate(each.outputs) if output is not None)
            dearer = (
                each.cost
                - min(other.cost for other in (each, *programs[:MOST_IN_A_BRANCH]))
                + log(failing[0].mass / each.mass)
            )
            yield Step(index, None, [replace(each, mass=1.0)], taken & rows, FALLBACK_COST + dearer)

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
    order = [step.group for step in steps]
    homes = [order.index(group) for group in chain.homes(problem)]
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
