"""The ways to select one span of a term's first text.

A span is one selector's part, or lies between two positions, or is selected from a larger part.
Starts and stops are ranked apart before they are paired, and nothing is run whose cost alone puts
it far behind the best so far.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import inf
from typing import NamedTuple, TypeAlias

from likeso.language import tree
from likeso.language.operators import OPERATORS
from likeso.language.operators.rules import IT, RULES, Choice, Step, step
from likeso.language.operators.text.keys import BRACKETS, enclosed
from likeso.language.operators.text.positions import positions_at
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms import steps
from likeso.synthesis.terms.steps import NOWHERE, Span
from likeso.synthesis.terms.term import Distinct, Term, part_surprise, position_surprise, spelling

BETWEEN_COST = OPERATORS["substring"].cost
FROM_THERE_ON = Choice("from there on", 0.2)
UP_TO_THERE = Choice("up to there", 0.5)
IN_A_PART = Choice("in a part", 1.0)
MOST_POSITIONS = 8
MOST_OUTER_POSITIONS = 4
MOST_OUTER_PARTS = 4
CHEAPEST_SELECTION = 0.5
REGEX_WORTH = 3.0
"""Steps with a regex of their own are looked for only if one of this cost would be run."""
KEPT_ANYWAY = 1.0
"""A single selector may be this much over the limit: few are, and they make plain rivals."""

TRIM = step(tree.call("trim", IT))
Fits: TypeAlias = Callable[[Sequence[str | None]], bool]
"""Whether some values will do on the examples."""


class Position(NamedTuple):
    promise: float
    offsets: tuple[int, ...]
    step: Step
    tags: tuple[str, ...]


@lru_cache(maxsize=2048)
def selectors(text: str, start: int, stop: int, plain: bool) -> tuple[Step, ...]:
    """The steps that give just this span, cheapest first."""
    found = [each for rule in RULES["selector"] for each in rule.propose(text, start, stop, plain)]
    if text[start:stop] == text.strip() != text:
        found.append(TRIM)
    return tuple(sorted(found, key=lambda each: each.cost))


@lru_cache(maxsize=8192)
def _in_role(role: str, of: Step) -> tuple[str, ...]:
    """The generator tells a mark that starts a part from one that ends it."""
    return (f"{role} {' '.join(of.tags[:-1])}", f"{role} {of.tags[-1]}")


def outer_spans(text: str, start: int, stop: int) -> list[Span]:
    """Parts that hold a span: with its spaces, the brackets round it, and the fields it is in."""
    found = [(len(text[:start].rstrip()), len(text) - len(text[stop:].lstrip()))]
    for pair in BRACKETS:
        if pair[0] in text[:start]:
            found += [(a, b) for a, b in enclosed(text, *pair) if a <= start and stop <= b]
    near = text[max(start - 40, 0) : start][::-1] + text[stop : stop + 40]
    marks = [c for c in dict.fromkeys(near) if not c.isalnum() and c not in text[start:stop]]
    marks.sort(key=lambda mark: (mark == " ", -text.count(mark)))
    for mark in [*marks[:2], *marks[-1:]]:
        end = text.find(mark, stop)
        found.append((text.rfind(mark, 0, start) + 1, len(text) if end < 0 else end))
    whole = (start, stop), (0, len(text))
    return [span for span in dict.fromkeys(found) if span not in whole][:MOST_OUTER_PARTS]


class Selection:
    """Gathers the terms that give one span."""

    def __init__(self, problem: Problem, fits: Fits, waste: float) -> None:
        """`waste` narrows the margin within which rivals of the best are run."""
        self.problem, self.fits, self.waste = problem, fits, waste
        self.found = Distinct()
        self.limit = inf
        """Nothing dearer is run."""
        self._surprise = (
            partial(part_surprise, problem) if problem.rows[len(problem.examples) :] else None
        )

    def gather(self, term: Term, start: int, stop: int, depth: int) -> None:
        """At `depth` 0 it looks between positions only if no selector will do. At 2 it also looks
        in larger parts; at 3, between positions in those, and in parts of those."""
        if (start, stop) == (0, len(term.values[0])) and self.fits(term.values):
            self._keep(term)
        self._by_selectors(term, start, stop, None)
        if depth or not self.found.kept:
            self._between(term, start, stop, None)
        if depth > 1:
            self._inside(term, start, stop, depth > 2)
        self._trimmed()

    def _keep(self, term: Term | None) -> None:
        if term:
            self.found.add(term, self._surprise if term.whole else None)
            self.limit = self.found.limit(self.problem) - self.waste

    def _by_selectors(self, term: Term, start: int, stop: int, inner: Choice | None) -> None:
        spent, tried = term.cost + (inner.cost if inner else 0.0), set()
        for plain in True, False:
            if not plain and spent + REGEX_WORTH > self.limit:
                return
            for each in selectors(term.values[0], start, stop, plain):
                if spent + each.cost - KEPT_ANYWAY * (not inner) > self.limit:
                    break
                if each not in tried:
                    tried.add(each)
                    self._keep(self._selected(term, each, (start, stop), self.fits, inner))

    def _selected(
        self, term: Term, by: Step, span: Span, fits: Fits, inner: Choice | None = None
    ) -> Term | None:
        """It is run on the other rows only if it does on the examples."""
        if self.problem.without and not self.problem.without.isdisjoint(by.tags):
            return None
        shown = len(self.problem.examples)
        spans = steps.locate(by, term.values[:shown])
        if spans[0] != span or not fits(steps.parts_at(term.values, spans)):
            return None
        spans += steps.locate(by, term.values[shown:])
        spell = partial(spelling, by, (term,), self.problem.names)
        tags = (*_in_role("inner", by), inner.name) if inner else _in_role("outer", by)
        return _part(term, spans, by.cost + (inner.cost if inner else 0), tags, spell)

    def _positions(self, term: Term, at: int, role: str) -> list[Position]:
        """One for each behaviour, the most promising first."""
        affordable = self.limit - term.cost - BETWEEN_COST
        tried, kept = term.index.setdefault((at, role), (set(), {}))
        for each in positions_at(term.values[0], at, affordable < REGEX_WORTH):
            if each.cost > affordable:
                break
            if each in tried:
                continue
            tried.add(each)
            if (offsets := steps.offsets(each, term.values))[0] == at:
                tags = _in_role(role, each)
                if old := kept.get(offsets):
                    kept[offsets] = old._replace(tags=old.tags + tags)
                else:
                    surprise = position_surprise(term, offsets, self.problem)
                    kept[offsets] = Position(each.cost + surprise, offsets, each, tags)
        return sorted(kept.values(), key=lambda each: each.promise)

    def _between(self, term: Term, start: int, stop: int, inner: Choice | None) -> None:
        if "substring" in self.problem.without:
            return
        firsts, lasts = self._positions(term, start, "start"), self._positions(term, stop, "stop")
        shown, extra = len(self.problem.examples), inner.cost if inner else 0.0
        if shown > 1:
            pairs = self._fitting_pairs(term, firsts, lasts)
        else:
            pairs = [(a, b) for a in firsts[:MOST_POSITIONS] for b in lasts[:MOST_POSITIONS]]
        pairs.sort(key=lambda pair: pair[0].promise + pair[1].promise)
        for first, last in pairs[: MOST_POSITIONS**2]:
            least = term.cost + extra + BETWEEN_COST + first.step.cost + last.step.cost
            if least <= self.limit:
                self._keep(self._substring(term, first, last, inner))

    def _fitting_pairs(
        self, term: Term, firsts: list[Position], lasts: list[Position]
    ) -> list[tuple[Position, Position]]:
        shown = len(self.problem.examples)
        starts, stops = _grouped(firsts, shown), _grouped(lasts, shown)
        return [
            (first, last)
            for low in starts
            for high in stops
            if self.fits(steps.parts_at(term.values, _spans(low, high)))
            for first in starts[low][:MOST_POSITIONS]
            for last in stops[high][:MOST_POSITIONS]
        ]

    def _substring(self, term: Term, first: Position, last: Position, role: Choice | None) -> Term:
        spell = partial(_spell_between, term, first.step, last.step, self.problem.names)
        cost = BETWEEN_COST + first.step.cost + last.step.cost + (role.cost if role else 0)
        tags = (role.name if role else "two positions", *first.tags, *last.tags)
        return _part(term, _spans(first.offsets, last.offsets), cost, tags, spell)

    def _inside(self, term: Term, start: int, stop: int, deeply: bool) -> None:
        for low, outer in self._outer_parts(term, start, stop):
            if outer.cost + IN_A_PART.cost + TRIM.cost <= self.limit:
                self._by_selectors(outer, start - low, stop - low, IN_A_PART)
                if deeply:
                    self._between(outer, start - low, stop - low, IN_A_PART)
                    self._inside(outer, start - low, stop - low, False)
        if "substring" not in self.problem.without:
            for low, outer, choice in self._open_ends(term, start, stop):
                self._by_selectors(outer, start - low, stop - low, choice)

    def _outer_parts(self, term: Term, start: int, stop: int) -> Iterator[tuple[int, Term]]:
        text = term.values[0]
        if term.cost + CHEAPEST_SELECTION + IN_A_PART.cost + TRIM.cost > self.limit:
            return
        for span in outer_spans(text, start, stop):
            if ("part", span) not in term.index:
                found = (
                    self._selected(term, by, span, _any)
                    for by in selectors(text, *span, True)[:MOST_OUTER_PARTS]
                )
                term.index["part", span] = Distinct(filter(None, found)).best(3)
            yield from ((span[0], outer) for outer in term.index["part", span])

    def _open_ends(self, term: Term, start: int, stop: int) -> Iterator[tuple[int, Term, Choice]]:
        """All after the span's start, and all before its stop."""
        size, least = len(term.values[0]), term.cost + BETWEEN_COST + CHEAPEST_SELECTION
        if not (start and stop < size) or least + CHEAPEST_SELECTION > self.limit:
            return
        head, tail = self._positions(term, 0, "start")[:1], self._positions(term, size, "stop")[:1]
        most = MOST_OUTER_POSITIONS * len(self.problem.examples)
        for first in self._positions(term, start, "start")[:most]:
            if isinstance(first.step.expr, tree.Call) and least + first.step.cost <= self.limit:
                yield start, self._substring(term, first, tail[0], None), FROM_THERE_ON
        for last in self._positions(term, stop, "stop")[:most]:
            if isinstance(last.step.expr, tree.Call) and least + last.step.cost <= self.limit:
                yield 0, self._substring(term, head[0], last, None), UP_TO_THERE

    def _trimmed(self) -> None:
        """The best terms again, without the spaces that they leave at their ends on other rows."""
        for term in self.found.best(MOST_POSITIONS) if self.problem.inputs else ():
            if any(text and text != text.strip() for text in term.values[self.problem.real]):
                self._keep(self._selected(term, TRIM, (0, len(term.values[0])), self.fits))


def _spell_between(term: Term, first: Step, last: Step, names: tuple[str, ...]) -> tree.Expr:
    return steps.written(tree.call("substring", IT, first.expr, last.expr), [term.spell()], names)


def _any(values: Sequence[str | None]) -> bool:
    return True


def _grouped(positions: list[Position], shown: int) -> dict[tuple[int, ...], list[Position]]:
    groups: dict[tuple[int, ...], list[Position]] = {}
    for position in positions:
        groups.setdefault(position.offsets[:shown], []).append(position)
    return groups


def _spans(starts: Sequence[int], stops: Sequence[int]) -> list[Span | None]:
    return [span if 0 <= span[0] <= span[1] else None for span in zip(starts, stops, strict=True)]


def _part(
    term: Term,
    spans: Sequence[Span | None],
    cost: float,
    tags: tuple[str, ...],
    spell: Callable[[], tree.Expr],
) -> Term:
    if term.whole:
        placed = list(zip(spans, term.starts, strict=True))
        starts = [span[0] + low if span else NOWHERE for span, low in placed]
        stops = [span[1] + low if span else NOWHERE for span, low in placed]
    else:
        starts = [span[0] if span else NOWHERE for span in spans]
        stops = [span[1] if span else NOWHERE for span in spans]
    values, whole = steps.parts_at(term.values, spans), term.whole or term
    return Term(values, term.cost + cost, term.tags + tags, spell, term.trail, whole, starts, stops)
