"""Works back from the outputs, and meets the values that were reached from the inputs."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple

from likeso.language.operators.rules import Step
from likeso.synthesis.exploring.rulebook import held_by, proposed, rules_for, solvers
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms import steps
from likeso.synthesis.terms.view import View

MOST_INVERSES = 3
"""In a row."""
MOST_SOLVED = 16
"""Goals that constants are solved for, the cheapest first."""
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
        for rule in rules_for("inverse", held_by(goal.allowed), without):
            for last, inner in proposed(rule, without, [goal.allowed[at] for at in known]):
                allowed = dict(zip(known, inner, strict=True))
                spread = tuple(map(allowed.get, range(len(goal.allowed))))
                yield Goal(spread, (last, *goal.rest), goal.cost + last.cost)

    @cached_property
    def _alike(self) -> list[list[Goal]]:
        """Goals that allow the same are met once. The outputs themselves come first."""
        groups: dict[tuple[Any, ...], list[Goal]] = {}
        for goal in sorted(self.goals, key=lambda each: (bool(each.rest), each.cost)):
            groups.setdefault((type(goal.allowed[0]), *goal.allowed), []).append(goal)
        return list(groups.values())

    def met(self, view: View) -> Iterator[tuple[Step, list[Any]]]:
        """The steps that write a view as it is, each with the piece of the outputs that results."""
        for goals in self._alike:
            allowed = goals[0].allowed
            if not goals[0].rest:
                yield from self._solved(view, goals)
            elif (
                allowed[0].holds is type(view.shown[0])
                and view.shown[0] in allowed[0]
                and all(value in each for value, each in _known(view, allowed))
            ):
                yield from self._finished(view, (), view.shown, goals)

    def solved(self, view: View) -> Iterator[tuple[Step, list[Any]]]:
        """Those that take one more step first, whose constants are solved for."""
        for goals in self._alike[1 : MOST_SOLVED + 1]:
            yield from self._solved(view, goals)

    def _solved(self, view: View, goals: list[Goal]) -> Iterator[tuple[Step, list[Any]]]:
        without, allowed = self.problem.without, goals[0].allowed
        for rule in solvers(held_by(view.shown), held_by(allowed), without):
            for bridge in proposed(rule, without, *zip(*_known(view, allowed), strict=True)):
                if view.cost + bridge.cost <= DEAREST:
                    yield from self._finished(view, (bridge,), steps.run(bridge, view.shown), goals)

    def _finished(
        self, view: View, bridge: tuple[Step, ...], values: Sequence[Any], goals: list[Goal]
    ) -> Iterator[tuple[Step, list[Any]]]:
        spent = view.cost + sum(each.cost for each in bridge)
        for goal in goals:
            if spent + goal.cost <= DEAREST:
                texts = reduce(lambda given, by: steps.run(by, given), goal.rest, list(values))
                if isinstance(texts[0], str) and texts[0] in self.problem.outputs[0]:
                    yield reduce(steps.then, (*bridge, *goal.rest)), texts


def _known(view: View, allowed: Sequence[Any]) -> list[tuple[Any, Any]]:
    pairs = zip(view.shown, allowed, strict=True)
    return [(value, each) for value, each in pairs if value is not None and each is not None]
