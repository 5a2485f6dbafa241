"""Puts the groups' programs in a chain of conditions and fallbacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import exp, log, prod
from typing import NamedTuple

from likeso.language import tree
from likeso.language.tree import Expr, Row, Value
from likeso.rows import is_blank
from likeso.synthesis.branching.conditions import Condition, Conditions
from likeso.synthesis.branching.groups import BRANCH_COST, Group
from likeso.synthesis.branching.labels import LABEL_COST, is_label
from likeso.synthesis.candidates import Candidate, constant
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import likeness, outline
from likeso.synthesis.straight import QUICK, THOROUGH
from likeso.synthesis.subproblems import Subproblems

BEAM = 6
MOST_CONDITIONS = 12
MOST_IN_A_BRANCH = 5
MOST_FALLBACKS = 4
USUAL_CONDITION = 1.5
FALLBACK_COST = 1.0
CHAINED_FALLBACK_COST = 1.8
"""For one that leads to another program: a condition says more plainly which rows go where."""
PLAIN_CONDITION = 2.8
"""If a chain needs a dearer one, conditions about parts of a column are looked for too."""
CLASS_CONDITION = 6.0
"""One that costs less may be the definition of a class."""
# What it costs to send a row to a branch that fails on it, whose examples it is unlike, or
# whose outputs its own is unlike.
FAILS, UNLIKE_INPUT, UNLIKE_OUTPUT = 4.0, 4.0, 1.5
# However many rows there are, together they count as this many.
WEIGHT_OF_ROWS = 6


class Link(NamedTuple):
    group: int
    condition: Condition | None
    """`None` for a fallback, and for the last link."""
    programs: list[Candidate]
    rows: int
    """A bit for each row that it takes."""
    cost: float = 0.0


class Chain(NamedTuple):
    cost: float
    links: tuple[Link, ...]
    rows: int
    """A bit for each row still to take."""

    def homes(self, problem: Problem) -> list[int]:
        """The group that takes each row."""
        rows = range(len(problem.rows))
        return [next(link.group for link in self.links if link.rows >> row & 1) for row in rows]


def branches(
    subproblems: Subproblems, groups: list[Group], conditions: Conditions
) -> list[Candidate]:
    """Their masses add up to 1 at most."""
    problem, search = subproblems.problem, _Chains(subproblems, groups, conditions)
    chains = search.best()
    if not chains or any(link.cost >= PLAIN_CONDITION for link in chains[0].links):
        search.by_parts = True
        chains = search.best()
    # Each branch is ranked on its own rows, which are known only afterwards.
    if chains and (homes := chains[0].homes(problem)[problem.real]) != search.homes:
        search.homes = homes
        chains = search.best() or chains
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
    labels = all(is_label(output, []) for output in problem.outputs if output)
    memorised = 0
    for link in chain.links:
        (inputs, output), *others = groups[link.group].examples
        spelled = _spelled(link.programs[0])
        is_named = labels and spelled == output and is_label(output, [inputs])
        is_class = is_named and link.rows & real and link.cost < CLASS_CONDITION
        if output and not (others or is_blank(inputs) or is_class):
            memorised += _is_most_of(spelled, output) or any(map(str.isdecimal, spelled))
    return memorised > 1


def _spelled(program: Candidate) -> str:
    return "".join(part.value for part in program.parts if isinstance(part, tree.Text))


def _is_most_of(part: str, text: str) -> bool:
    return 2 * sum(map(str.isalnum, part)) > sum(map(str.isalnum, text))


def _label(group: Group) -> str | None:
    """The group's one output, if that is a few words that come from none of its inputs."""
    output, *others = {each.output or "" for each in group.examples}
    if others or any(map(str.isdecimal, output)) or not group.program:
        return None
    is_spelled = _is_most_of(_spelled(group.program), output)
    return output if is_spelled and is_label(output, dict(group.examples)) else None


class _Chains:
    def __init__(
        self, subproblems: Subproblems, groups: list[Group], conditions: Conditions
    ) -> None:
        self.subproblems, self.groups, self.conditions = subproblems, groups, conditions
        self.problem = problem = subproblems.problem
        self.by_parts = False
        """Whether conditions may ask about parts of a column."""
        self.bits = [sum(1 << problem.examples.index(each) for each in g.examples) for g in groups]
        self.near = [
            [max(likeness(row, each.inputs) for each in group.examples) for group in groups]
            for row in problem.inputs
        ]
        self.homes = [near.index(max(near)) for near in self.near]
        """The group that each real row is taken to belong to."""
        self._programs: dict[tuple[int, tuple[Row, ...], int], list[Candidate]] = {}
        self._misfits: dict[tuple[int, Candidate], list[float]] = {}

    def programs(self, index: int, refusing: int = 0) -> list[Candidate]:
        """A group's programs; or those that give no value on some examples, given as bits."""
        problem, group = self.problem, self.groups[index]
        homes = zip(problem.inputs, self.homes, strict=True)
        own = tuple(row for row, home in homes if home == index or refusing)
        if (key := (index, own, refusing)) not in self._programs:
            refused = tuple(row for at, row in enumerate(problem.rows) if refusing >> at & 1)
            part = replace(problem, examples=group.examples, inputs=own, refused=refused)
            if not group.program:
                self._programs[key] = [constant(problem, group.examples[0].output)]
            elif label := _label(group):
                cost = min(group.cost, LABEL_COST)
                self._programs[key] = [] if refusing else [constant(problem, label, cost)]
            else:
                effort = THOROUGH if group.examples[1:] and not refusing else QUICK
                self._programs[key] = self.subproblems.ranked(part, effort)
        return self._programs[key]

    def best(self) -> list[Chain]:
        chains = [Chain(0.0, (), (1 << len(self.problem.rows)) - 1)]
        for _ in self.groups:
            longer = sorted((new for old in chains for new in self._extend(old)), key=self._outlook)
            distinct: dict[frozenset[tuple[int, int]], Chain] = {}
            for chain in longer:
                distinct.setdefault(frozenset((s.group, s.rows) for s in chain.links), chain)
            chains = list(distinct.values())[:BEAM]
        return chains

    def _left(self, chain: Chain) -> list[int]:
        """The groups that have no link yet."""
        return [g for g in range(len(self.groups)) if all(link.group != g for link in chain.links)]

    def _outlook(self, chain: Chain) -> float:
        """Its cost, if each row still to take goes where it fits best."""
        misfits = [
            self._misfit(g, each) for g in self._left(chain) for each in self.programs(g)[:1]
        ]
        return chain.cost + self._total(list(map(min, zip(*misfits, strict=True))), chain.rows)

    def _total(self, misfits: list[float], rows: int) -> float:
        return sum(
            each for at, each in enumerate(misfits, self.problem.real.start) if rows >> at & 1
        )

    def _extend(self, chain: Chain) -> Iterator[Chain]:
        left = self._left(chain)
        for index in left:
            others = sum(self.bits[g] for g in left if g != index)
            for link in self._links(index, others, chain.rows) if self.programs(index) else ():
                cost = link.cost + self._total(self._misfit(index, link.programs[0]), link.rows)
                yield Chain(chain.cost + cost, (*chain.links, link), chain.rows & ~link.rows)

    def _links(self, index: int, others: int, rows: int) -> Iterator[Link]:
        own, programs = self.bits[index], self.programs(index)
        if not others:
            yield Link(index, None, programs, rows)
            return
        for test in self.conditions.parting(own, others, self.by_parts)[:MOST_CONDITIONS]:
            yield Link(index, test, programs, test.rows & rows, test.cost)
        if not self.groups[index].program:
            return
        rest = [row for row in range(others.bit_length()) if others >> row & 1]
        failing = [each for each in programs if all(each.outputs[row] is None for row in rest)]
        to_nothing = not any(self.problem.outputs[row] for row in rest)
        if to_nothing or (len(self.groups) == 2 and not failing):
            failing = self.programs(index, others)
        for each in failing[:MOST_FALLBACKS]:
            taken = sum(1 << row for row, output in enumerate(each.outputs) if output is not None)
            cost = FALLBACK_COST if to_nothing else CHAINED_FALLBACK_COST
            cost += max(failing[0].cost - programs[0].cost, 0) + log(failing[0].mass / each.mass)
            yield Link(index, None, [replace(each, mass=1.0)], taken & rows, cost)

    def _misfit(self, index: int, program: Candidate) -> list[float]:
        """What it costs to send each real row to a group's program."""
        if (index, program) not in self._misfits:
            group, weight = self.groups[index], min(1, WEIGHT_OF_ROWS / max(len(self.near), 1))
            usual = {outline(each.output or "") for each in group.examples}
            self._misfits[index, program] = found = []
            for near, output in zip(self.near, program.outputs[self.problem.real], strict=True):
                cost = UNLIKE_INPUT * (max(near) - near[index])
                if output is None and group.program:
                    cost += FAILS
                elif outline(output or "") not in usual or not group.program:
                    cost += UNLIKE_OUTPUT
                found.append(weight * cost)
        return self._misfits[index, program]


def _candidates(problem: Problem, chain: Chain, weight: float) -> Iterator[Candidate]:
    """The chain with each branch's best program, and with one branch's runner-up."""
    links = chain.links
    best = [link.programs[0] for link in links]
    choices = [best] + [
        [*best[:at], other, *best[at + 1 :]]
        for at, link in enumerate(links)
        for other in link.programs[1:MOST_IN_A_BRANCH]
    ]
    order = [link.group for link in links]
    homes = [order.index(group) for group in chain.homes(problem)]
    nulls = [each.inputs for each in problem.examples if each.output is None]
    deciding = sum(link.cost + BRANCH_COST - USUAL_CONDITION for link in links[:-1])
    for chosen in choices:
        mass = weight * prod(each.mass for each in chosen)
        outputs: list[Value] = [chosen[home].outputs[row] for row, home in enumerate(homes)]
        cost = deciding + sum(each.cost for each in chosen)
        yield Candidate(mass, partial(_spell, links, chosen, nulls), tuple(outputs), cost)


def _spell(links: Sequence[Link], chosen: Sequence[Candidate], nulls: list[Row]) -> Expr:
    expr = chosen[-1].expr
    for link, program in zip(links[-2::-1], chosen[-2::-1], strict=True):
        if link.condition:
            expr = tree.If(link.condition.expr, program.expr, expr)
        elif expr == tree.Null() and all(map(is_blank, nulls)):
            expr = program.expr  # To fail on a blank row is no fault, and others stay reported.
        else:
            later = expr.parts if isinstance(expr, tree.Fallback) else (expr,)
            expr = tree.Fallback((program.expr, *later))
    return expr
