"""A view is all the terms that give the same values on the examples.

The search works on views, which are cheap: they know only the examples. Only the views that end up
in a program that fits are turned into terms, and so run on the other rows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice, product
from math import inf
from typing import Any, NamedTuple

from likeso.language import tree
from likeso.language.operators.rules import Step
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms.selection import Fits, Selection
from likeso.synthesis.terms.term import Distinct, Term, applied

MOST_TERMS = 24
MOST_RUNS = 32
"""Of a step on a term, for one view."""
MOST_SOURCE_TERMS = 2
MOST_ARGUMENTS = 12
STEP_MARGIN = 1.5
"""More than for selections: a computed value often stands for a copy on the examples."""
HASTY_MARGIN = 0.8
IN_PASSING = 0.5
"""The waste of a view that another step works on: its rivals matter less than a piece's."""
USUAL_SELECTION = 0.8
"""What a cut is taken to cost until it is worked out."""


class Applied(NamedTuple):
    """A step on one view or two."""

    step: Step
    arguments: tuple[View, ...]
    choice: Any = None
    """What exploring chose, to come by this step."""
    keeps_place: bool = False
    """Whether the result stands where its argument does, as after a change of case."""

    @property
    def cost(self) -> float:
        return self.step.cost + sum(each.cost for each in self.arguments)


class Cut(NamedTuple):
    """A span of another view's first text, however it is selected."""

    source: View
    start: int
    stop: int
    cost: float
    depth: int = 2
    choice: Any = None


@dataclass(eq=False)
class View:
    problem: Problem
    shown: tuple[Any, ...]
    """Its value on each example. The first is never `None`."""
    cost: float
    ways: list[Applied | Cut | Term]
    depth: int = 0
    """Steps from a column."""
    distance: float = 0.0
    """How far the outputs are from being a copy of it; see `nearness`."""
    gain: float = 0.0
    """How much nearer that is than the inputs are."""
    chance: float = 1.0
    """What the generator gave the rule that made it."""
    waste: float = IN_PASSING
    """By how much the margin for its rivals is narrowed."""
    notes: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def values(self) -> list[Any]:
        return [each for each in self.shown if each is not None]

    @cached_property
    def outputs(self) -> list[str]:
        pairs = zip(self.shown, self.problem.outputs, strict=True)
        return [output for value, output in pairs if value is not None]

    @cached_property
    def others(self) -> list[Any]:
        best = self.terms[:1] if self.problem.inputs else []
        return [
            each for term in best for each in term.values[self.problem.real] if each is not None
        ]

    def add(self, way: Applied | Cut | Term) -> None:
        self.ways.append(way)
        self.cost = min(self.cost, way.cost)
        self.__dict__.pop("terms", None)

    @cached_property
    def terms(self) -> list[Term]:
        """The most promising first."""
        found, budget = Distinct(), MOST_RUNS
        for way in sorted(self.ways, key=lambda each: each.cost):
            if way.cost > found.limit(self.problem) + STEP_MARGIN or budget <= 0:
                break
            if isinstance(way, Applied):
                for term in islice(self._applied(way, found), budget):
                    found.add(term)
                    budget -= 1
            else:
                for term in self._selected(way) if isinstance(way, Cut) else [way]:
                    found.add(term)
        return found.best(MOST_TERMS)

    def terms_within(self, waste: float) -> list[Term]:
        """For a piece. If it only finishes a copy, that copy is the piece."""
        self.waste, way = waste, self.ways[0]
        if isinstance(way, Applied) and way.keeps_place:
            way.arguments[0].terms_within(waste)
        return self.terms

    def _applied(self, way: Applied, found: Distinct) -> Iterator[Term]:
        options = product(*(each.terms[:MOST_ARGUMENTS] for each in way.arguments))
        for arguments in sorted(options, key=lambda terms: sum([term.promise for term in terms])):
            promise = way.step.cost + sum([term.promise for term in arguments])
            if promise > found.limit(self.problem) + STEP_MARGIN:
                return
            term = applied(way.step, arguments, self.problem)
            term.trail += (way.choice,) * bool(way.choice)
            if way.keeps_place:
                [old] = arguments
                term.whole, term.starts, term.stops = old.whole, old.starts, old.stops
            if self._fits(term.values):
                yield term

    def _fits(self, values: Sequence[Any]) -> bool:
        return tuple(values[: len(self.shown)]) == self.shown

    def _selected(self, cut: Cut) -> list[Term]:
        selection = Selection(self.problem, self._fits, self.waste)
        for source in cut.source.terms[:MOST_SOURCE_TERMS]:
            if source.cost <= selection.limit:
                selection.gather(source, cut.start, cut.stop, cut.depth)
        terms = selection.found.best(MOST_TERMS)
        for term in terms if cut.choice else ():
            term.trail += (cut.choice,)
        return terms

    @cached_property
    def on_examples(self) -> Term:
        """Stands for all its terms, where only the examples count."""
        return Term(self.shown, self.cost, (), tree.Hole)


def columns(problem: Problem) -> list[View]:
    """Also those that the lead lacks."""
    shown = len(problem.examples)
    return [
        View(problem, values[:shown], 0.0, [Term(values, 0.0, (), partial(tree.Name, name))])
        for name, values in zip(problem.names, zip(*problem.rows, strict=True), strict=True)
    ]


def cuts(
    source: View, start: int, stop: int, fits: Fits, depth: int, every: bool = True
) -> list[View]:
    """The views that give a span of the lead, cheapest first: one for each way that the other
    examples can go. Without `every`, only those that cost about as little as the first."""
    problem = source.problem
    if len(problem.examples) == 1:
        whole = (start, stop) == (0, len(source.shown[0]))
        found = [((source.shown[0][start:stop],), source.cost + USUAL_SELECTION * (not whole))]
    else:
        selection = Selection(
            problem.only(problem.examples), fits, -inf if every else -HASTY_MARGIN
        )
        selection.gather(source.on_examples, start, stop, depth)
        found = [(tuple(term.values), term.cost) for term in selection.found.best(MOST_TERMS)]
    return [
        View(
            problem,
            shown,
            cost,
            [Cut(source, start, stop, cost, max(depth, 2))],
            source.depth + 1,
        )
        for shown, cost in found
    ]
