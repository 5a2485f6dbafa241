"""A term is a part of a program, with what it gives on every row of a problem."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from math import inf
from typing import Any

from likeso.language.characters import kinds
from likeso.language.evaluate import build
from likeso.language.operators.rules import Step
from likeso.language.tree import Expr
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms import steps

# What a term loses, when terms are cut down: for failing on every real row, for having other kinds
# of character at its ends there than in the examples, and for giving a value on every refused row.
FAILING_TERM, UNLIKE_ENDS, UNREFUSING_TERM = 6.0, 4.0, 4.0
MOST_TAGS = 48
CALM_MARGIN, TROUBLE_WEIGHT, WIDEST_MARGIN = 1.8, 1.5, 4.0


@dataclass(slots=True, eq=False)
class Term:
    values: Sequence[Any]
    cost: float
    tags: tuple[str, ...]
    spell: Callable[[], Expr]
    trail: tuple[Any, ...] = ()
    """The choices that exploring made on the way to it. Training reads them."""
    whole: Term | None = None
    """For a selected part, the text in which it has these offsets."""
    starts: Sequence[int] = ()
    stops: Sequence[int] = ()
    surprise: float = 0.0
    """How badly it does on the rows without an output."""
    index: dict[Hashable, Any] = field(default_factory=dict)
    """What has been worked out about its texts."""

    @property
    def promise(self) -> float:
        return self.cost + self.surprise

    def but(self, cost: float, tags: tuple[str, ...]) -> Term:
        """Twice as quick as `replace`."""
        place = self.whole, self.starts, self.stops
        return Term(self.values, cost, tags, self.spell, self.trail, *place, self.surprise)

    @property
    def surroundings(self) -> list[str]:
        """Each text's kinds, between sentinels, so that `[at : at + 2]` surrounds an offset."""
        if "kinds" not in self.index:
            self.index["kinds"] = [f"\0{kinds(text or '').lower()}\0" for text in self.values]
        found: list[str] = self.index["kinds"]
        return found


def behaviour(values: Sequence[Any]) -> tuple[Hashable, ...]:
    """Equal only where no later step could tell the values apart."""
    if isinstance(values[0], list):
        return tuple([each if each is None else tuple(each) for each in values])
    if isinstance(values[0], Decimal):
        return (Decimal, *map(str, values))
    return tuple(values)


def term_of(expr: Expr, cost: float, tag: str, problem: Problem) -> Term:
    values = steps.run_rows(build(expr, problem.names), problem.rows)
    return Term(values, cost, (tag,), lambda: expr, surprise=_failing(values, problem))


def spelling(step: Step, arguments: Sequence[Term], names: tuple[str, ...]) -> Expr:
    return steps.written(step.expr, [each.spell() for each in arguments], names)


def applied(step: Step, arguments: Sequence[Term], problem: Problem) -> Term:
    first, *rest = arguments
    values = steps.run(step, *(each.values for each in arguments))
    cost, tags, trail = first.cost + step.cost, first.tags + step.tags, first.trail
    for other in rest:
        cost, tags, trail = cost + other.cost, tags + other.tags, trail + other.trail
    term = Term(values, cost, tags, partial(spelling, step, arguments, problem.names), trail)
    term.surprise = max(first.surprise, _failing(values, problem))
    return term


def _failing(values: Sequence[Any], problem: Problem) -> float:
    failed = values[problem.real].count(None)
    if problem.refused:
        refused = values[problem.to_refuse].count(None)
        return UNREFUSING_TERM * (1 - refused / len(problem.refused))
    return failed and FAILING_TERM * failed / len(problem.inputs)


def unlike_ends(whole: Term, offsets: Sequence[int], problem: Problem) -> float:
    """How badly one end of a part does on the real rows."""
    if not problem.inputs:
        return 0.0
    if (key := tuple(offsets)) not in whole.index:
        pairs = zip(key[: problem.real.stop], whole.surroundings, strict=False)
        around = [at >= 0 and text[at : at + 2] for at, text in pairs]
        usual = around[: problem.real.start]
        unlike = len([each for each in around[problem.real] if each and each not in usual])
        whole.index[key] = UNLIKE_ENDS / 2 * unlike / len(problem.inputs)
    surprise: float = whole.index[key]
    return surprise


def part_surprise(problem: Problem, part: Term) -> float:
    assert part.whole
    ends = unlike_ends(part.whole, part.starts, problem)
    ends += unlike_ends(part.whole, part.stops, problem)
    return max(part.whole.surprise, ends + _failing(part.values, problem))


def position_surprise(whole: Term, offsets: Sequence[int], problem: Problem) -> float:
    failed = 0 if problem.refused else offsets[problem.real].count(steps.NOWHERE)
    return unlike_ends(whole, offsets, problem) + (
        failed and FAILING_TERM * failed / len(problem.inputs)
    )


class Distinct:
    """One term for each behaviour: the cheapest, with the tags of all."""

    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self.kept: dict[Hashable, Term] = {}
        self.least = inf
        """The promise of the best."""
        self.surprise = 0.0
        """And how much of that is surprise."""
        for term in terms:
            self.add(term)

    def add(self, term: Term, surprise: Callable[[Term], float] | None = None) -> None:
        """`surprise` works that out, if the behaviour is new."""
        key = behaviour(term.values)
        if (old := self.kept.setdefault(key, term)) is not term:
            cheaper = term if term.cost < old.cost else old
            self.kept[key] = term = cheaper.but(cheaper.cost, (old.tags + term.tags)[:MOST_TAGS])
            term.surprise = old.surprise
        elif surprise:
            term.surprise = surprise(term)
        if term.cost + term.surprise < self.least:
            self.least, self.surprise = term.cost + term.surprise, term.surprise

    def best(self, count: int) -> list[Term]:
        return sorted(self.kept.values(), key=lambda term: term.promise)[:count]

    def limit(self, problem: Problem) -> float:
        """A term that costs more is not worth running."""
        return self.least + margin(problem, self.surprise)


def margin(problem: Problem, surprise: float) -> float:
    """How much dearer than the best a rival may be. It is more where the real rows show that the
    best is not at home, or where rivals are what is wanted; and less if no row could show one."""
    if len(problem.rows) == len(problem.examples):
        return min(TROUBLE_WEIGHT * surprise, WIDEST_MARGIN)
    if problem.refused or (problem.probes and not problem.inputs):
        return WIDEST_MARGIN
    return min(CALM_MARGIN + TROUBLE_WEIGHT * surprise, WIDEST_MARGIN)
