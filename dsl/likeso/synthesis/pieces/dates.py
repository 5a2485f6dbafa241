"""Pieces that read a date or a time, perhaps round, shift or bucket it, and write it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from likeso.language import tree
from likeso.language.evaluate import build
from likeso.language.operators import OPERATORS
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.month_names import LANGUAGES, names
from likeso.language.operators.time.writing import format_date
from likeso.language.tree import Expr, Value, call
from likeso.synthesis.pieces.date_reading import ORDERS, Reading, guesses
from likeso.synthesis.pieces.date_steps import (
    DAY,
    Step,
    adjustments,
    apply_steps,
    spell_date,
)
from likeso.synthesis.pieces.date_writing import Writing, writings
from likeso.synthesis.pieces.piece import Piece, appear, computed, each, merged
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.pieces.time_ranges import RANGE, time_ranges
from likeso.synthesis.pieces.tokens import NAMED
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import kinds

MOST_PIECES = 14
"""For each span."""


class _Column:
    """A text that holds a date, with its readings."""

    def __init__(self, expr: Expr, values: Sequence[Value], cost: Prior, real: int) -> None:
        self.expr, self.values, self.prior, self.real = expr, values, cost, real
        self._readings: dict[tuple[str, str], Reading] = {}
        unlike = {kinds(value): value for value in values[:real] if value}.values()
        marked = {found.order for value in unlike for found in guesses(value)[:6]}
        self.orders = [order for order in ORDERS if order in marked] or [""]

    def reading(self, order: str, needs: str) -> Reading:
        if (order, needs) not in self._readings:
            self._readings[order, needs] = Reading(self.expr, self.values, order, needs, self.real)
        return self._readings[order, needs]

    def prior_of(self, order: str, needs: str) -> Prior:
        """One column has one order: a row that only another order can read refutes this one."""
        real = frozenset(range(self.real))
        own = self.reading(order, needs)
        refuted = any(
            own.read & real < self.reading(other, needs).read & real for other in self.orders
        )
        return self.prior.plus(own.prior).plus(prior("refuted order" * refuted))


class _Plan(NamedTuple):
    writing: Writing
    column: _Column
    order: str
    steps: tuple[Step, ...]
    language: str
    prior: Prior


def date_pieces(problem: Problem, sources: list[Source]) -> Iterator[tuple[int, int, Piece]]:
    count = len(problem.examples)
    found: dict[tuple[int, int], list[Piece]] = {}
    plans: list[_Plan] = []
    for column in _columns(problem, sources):
        for order, moments, timed in _on_examples(column, count):
            plans += _plans(problem, column, order, moments, timed)
            if timed and (ends := RANGE.search(problem.outputs[0])):
                found.setdefault(ends.span(), []).extend(
                    time_ranges(problem, column.reading(order, "H"), ends)
                )
    for plan in sorted(plans, key=lambda plan: plan.prior.cost):
        pieces = found.setdefault(plan.writing[:2], [])
        if len(pieces) < MOST_PIECES and (piece := _piece(problem, plan)):
            pieces.append(piece)
    return ((*span, piece) for span, pieces in found.items() for piece in merged(pieces))


def _columns(problem: Problem, sources: list[Source]) -> Iterator[_Column]:
    for source in sources:
        found = guesses(source.lead)
        if not found:
            continue
        yield _Column(source.expr, source.values, prior(), problem.real.stop)
        first = found[0]
        later = next((f for f in found if f.start >= first.stop and f.gives == first.gives), None)
        words = [start for start, _ in NAMED["alphanumeric"].pattern.spans(source.lead)]
        if later and later.start in words and len(first.gives) > 1:
            index = words.index(later.start)
            for n in index, index - len(words):
                start = call("before", NAMED["alphanumeric"].spell(problem.names), n)
                expr = call("substring", source.expr, start, tree.End())
                values = each(build(expr, problem.names), problem.rows)
                yield _Column(
                    expr, values, prior("later date", "counted back" * (n < 0)), problem.real.stop
                )


def _on_examples(column: _Column, count: int) -> Iterator[tuple[str, list[Moment], bool]]:
    """The examples' dates, in each order, with as many fields as they all have."""
    shown = column.values[:count]
    for order in column.orders:
        gives = [f.gives for f in guesses(shown[0] or "") if f.order in ("", order)]
        done: list[set[str]] = []
        for needs in dict.fromkeys(
            each_gives.replace("m", "").replace("s", "") for each_gives in gives
        ):
            if not any(set(needs) <= earlier for earlier in done):
                moments = Reading(column.expr, shown, order, needs, count).moments
                if all(moments):
                    done.append(set(needs))
                    yield order, list(filter(None, moments)), "H" in needs


def _languages(moment: Moment, output: str) -> list[str]:
    """English, or the first language that has the month's or the day's name in the output."""
    words = set(re.findall(r"[^\W\d]{3,}", output.lower()))
    if "M" not in moment.known or not words:
        return ["en"]
    for language in LANGUAGES:
        month, day = moment.when.month - 1, moment.when.weekday()
        known = {
            names(f, language)[n].lower()
            for f, n in (("MMMM", month), ("MMM", month), ("EEEE", day))
        }
        if words & known or (language == "en" and names("EEE", "en")[day].lower() in words):
            return [language]
        if not any(map(str.isdigit, output)) and len(words) > 1:
            break
    return ["en"]


def _plans(
    problem: Problem, column: _Column, order: str, moments: list[Moment], timed: bool
) -> Iterator[_Plan]:
    outputs = problem.outputs
    [language] = _languages(moments[0], outputs[0])
    base = prior("other language" * (language != "en"))
    exact = list(writings(moments, outputs, timed, language))
    yield from (_Plan(way, column, order, (), language, base.plus(way.prior)) for way in exact)
    explained = {at for way in exact if way.prior.cost < 2 for at in range(way.start, way.stop)}
    if len(moments) == 1:  # A number that is just copied needs no rounding to explain it.
        copied = set(re.findall(r"\d+", column.values[0] or "")) - {"00"}
        runs = (run for run in re.finditer(r"\d+", outputs[0]) if run[0] in copied)
        explained.update(at for run in runs for at in range(*run.span()))
    if all(at in explained for at, character in enumerate(outputs[0]) if character.isdigit()):
        return
    known = {way[:3] for way in exact}
    results: dict[tuple[Moment, ...], list[Writing]] = {tuple(moments): []}
    for step, cost in adjustments(timed, "d" in moments[0].known, len(moments)):
        moved = apply_steps(moments, (step,))
        if not all(moved):
            continue
        key = tuple(filter(None, moved))
        if key not in results:
            results[key] = [
                way for way in writings(key, outputs, timed, language) if way[:3] not in known
            ]
        for way in results[key]:
            if len(way.parts) > 1 or way.stop - way.start == len(outputs[0]):
                yield _Plan(way, column, order, (step,), language, base.plus(way.prior).plus(cost))


def _piece(problem: Problem, plan: _Plan) -> Piece | None:
    way = plan.writing
    needs = way.needs
    for operator, amounts in plan.steps:
        if amounts[0] % DAY and "H" not in needs:
            needs += "H"
        elif not amounts[0] % DAY or (operator == "add" and needs != "H"):
            needs = "yMd" + "H" * ("H" in needs)
    reading = plan.column.reading(plan.order, needs)
    format = (way.format, *[plan.language] * (plan.language != "en"))
    values = each(format_date, apply_steps(reading.moments, plan.steps), *format)
    wanted = problem.outputs[0][way.start : way.stop]
    for case in "", "upper", "lower", "title":
        cased = each(OPERATORS[case].function, values) if case else values
        if cased[0] == wanted and appear(cased, problem.outputs):
            cost = plan.prior.plus(plan.column.prior_of(plan.order, needs)).plus(prior(case))
            return computed(cost, partial(spell_date, reading, plan.steps, case, *format), cased)
    return None
