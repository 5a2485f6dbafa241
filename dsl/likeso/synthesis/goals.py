"""Works back from the outputs, and meets the values that were reached from the inputs."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple

from likeso.language.operators.rules import Step
from likeso.synthesis import steps
from likeso.synthesis.problem import Problem
from likeso.synthesis.rulebook import proposed, rules_for, takes_second
from likeso.synthesis.views import View

MOST_INVERSES = 3
"""In a row."""
DEAREST = 16.0
"""A piece that costs more is a coincidence, and worse than no program."""


class Goal(NamedTuple):
    allowed: Sequence[Any]
    """A container for each example, or `None` where anything might do."""
    rest: tuple[Step, ...]
    """The steps from a value that is allowed to a piece of the output."""
    cost: float


class Goals:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    @cached_property
    def goals(self) -> list[Goal]:
        found = newest = [Goal(self.problem.outputs, (), 0.0)]
        for _ in range(MOST_INVERSES):
            newest = [inner for goal in newest for inner in self._inverted(goal)]
            found = found + newest
        return found

    def _inverted(self, goal: Goal) -> Iterator[Goal]:
        known = [at for at, each in enumerate(goal.allowed) if each is not None]
        without = self.problem.without
        for rule in rules_for("inverse", type(goal.allowed[0]), without):
            for last, inner in proposed(rule, without, [goal.allowed[at] for at in known]):
                allowed = dict(zip(known, inner, strict=True))
                spread = tuple(map(allowed.get, range(len(goal.allowed))))
                yield Goal(spread, (last, *goal.rest), goal.cost + last.cost)

    @cached_property
    def _alike(self) -> list[list[Goal]]:
        """Goals that allow the same are solved once."""
        groups: dict[tuple[Any, ...], list[Goal]] = {}
        for goal in self.goals:
            groups.setdefault((type(goal.allowed[0]), *goal.allowed), []).append(goal)
        return list(groups.values())

    def met(self, view: View) -> Iterator[tuple[Step, list[Any]]]:
        """The steps that make a piece of the outputs from a view, each with that piece."""
        for goals in self._alike:
            for bridge, values in self._bridges(view, goals[0].allowed):
                spent = view.cost + sum(each.cost for each in bridge)
                for goal in goals:
                    if spent + goal.cost <= DEAREST:
                        texts = reduce(lambda given, by: steps.run(by, given), goal.rest, values)
                        if isinstance(texts[0], str) and texts[0] in self.problem.outputs[0]:
                            yield reduce(steps.then, (*bridge, *goal.rest)), texts

    def _bridges(
        self, view: View, allowed: Sequence[Any]
    ) -> Iterator[tuple[tuple[Step, ...], list[Any]]]:
        """No step, if the values are allowed as they are; and each that a solver finds."""
        pairs = [pair for pair in zip(view.shown, allowed, strict=True) if None not in pair]
        given, wanted = zip(*pairs, strict=True)
        holds, without = getattr(allowed[0], "holds", None), self.problem.without
        if holds is type(given[0]) and all(value in each for value, each in pairs):
            yield (), list(view.shown)
        for rule in rules_for("solver", type(given[0]), without):
            if takes_second(rule, type(wanted[0])):
                for bridge in proposed(rule, without, given, wanted):
                    yield (bridge,), steps.run(bridge, view.shown)
