"""Pieces that read a date or a time, perhaps round, shift or bucket it, and write it."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from likeso.language import tree
from likeso.language.evaluate import build
from likeso.language.operators import OPERATORS, dates
from likeso.language.operators.calendar import LANGUAGES, Moment, names, quote
from likeso.language.tree import Concat, Expr, Text, Value, call
from likeso.synthesis.pieces.date_reading import ORDERS, Reading, guesses
from likeso.synthesis.pieces.date_writing import Writing, writings
from likeso.synthesis.pieces.piece import Piece, appear, computed, each, merged
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.pieces.steps import ROUNDINGS, THROUGH, buckets
from likeso.synthesis.pieces.tokens import NAMED
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import kinds

MOST_PIECES = 14
"""For each span."""
_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_STEPS = {
    **{n * _MINUTE: "step of five" for n in (15, 30)},
    **{n * _MINUTE: "odd step" for n in (1, 5, 10, 20, 45, 90)},
    _HOUR: "step of one",
    **{n * _HOUR: "odd step" for n in (2, 3, 4, 6, 8, 12)},
}
_CLOCK = r"(?<![\d:])(\d\d?)((?:[:.h]\d\d){0,2})(\s?[AaPp][Mm])?"
_RANGE = re.compile(rf"{_CLOCK}({THROUGH}){_CLOCK}(?!\d)")

Step = tuple[str, tuple[int, ...]]
"""An operator on a date, and its durations in seconds."""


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
            if timed and (ends := _RANGE.search(problem.outputs[0])):
                found.setdefault(ends.span(), []).extend(_ranges(problem, column, order, ends))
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
    for step, cost in _adjustments(timed, "d" in moments[0].known, len(moments)):
        moved = _apply(moments, (step,))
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


def _adjustments(timed: bool, dated: bool, examples: int) -> Iterator[tuple[Step, Prior]]:
    for seconds, name in _STEPS.items() if timed else ():
        for rounding in ROUNDINGS:
            yield (rounding, (seconds,)), prior(rounding, name)
    if dated:
        yield ("round_down", (7 * _DAY,)), prior("round_down", "odd step")
    if examples > 1:
        shifts = [n * _HOUR for n in range(1, 13) if timed] + [
            n * _DAY for n in (1, 7, 30) if dated
        ]
        for seconds in shifts:
            yield ("add", (seconds,)), prior("shift")
            yield ("add", (-seconds,)), prior("shift")


def _apply(moments: Sequence[Moment | None], steps: tuple[Step, ...]) -> Sequence[Moment | None]:
    for operator, amounts in steps:
        durations = [timedelta(seconds=amount) for amount in amounts]
        moments = each(OPERATORS[operator].function, moments, *durations)
    return moments


def _spell(reading: Reading, steps: tuple[Step, ...], case: str, *format: str) -> Expr:
    expr = reading.expr
    for operator, amounts in steps:
        expr = call(operator, expr, *map(_duration, amounts))
    expr = call("format_date", expr, *format)
    return call(case, expr) if case else expr


def _duration(seconds: int) -> Expr:
    units = {"days": _DAY, "hours": _HOUR, "minutes": _MINUTE, "seconds": 1}
    return next(call(name, seconds // size) for name, size in units.items() if not seconds % size)


def _piece(problem: Problem, plan: _Plan) -> Piece | None:
    way = plan.writing
    needs = way.needs
    for operator, amounts in plan.steps:
        if amounts[0] % _DAY and "H" not in needs:
            needs += "H"
        elif not amounts[0] % _DAY or (operator == "add" and needs != "H"):
            needs = "yMd" + "H" * ("H" in needs)
    reading = plan.column.reading(plan.order, needs)
    format = (way.format, *[plan.language] * (plan.language != "en"))
    values = each(dates.format_date, _apply(reading.moments, plan.steps), *format)
    wanted = problem.outputs[0][way.start : way.stop]
    for case in "", "upper", "lower", "title":
        cased = each(OPERATORS[case].function, values) if case else values
        if cased[0] == wanted and appear(cased, problem.outputs):
            cost = plan.prior.plus(plan.column.prior_of(plan.order, needs)).plus(prior(case))
            return computed(cost, partial(_spell, reading, plan.steps, case, *format), cased)
    return None


def _clock(hour: str, rest: str, half: str | None) -> int:
    hours = int(hour) % 12 + 12 * ("p" in half.lower()) if half else int(hour)
    parts = [hours, *map(int, re.findall(r"\d+", rest)), 0, 0]
    return parts[0] * _HOUR + parts[1] * _MINUTE + parts[2]


def _clock_formats(rest: str, half: str | None) -> list[str]:
    fields = "".join(
        quote(mark) + field for mark, field in zip(rest[::3], ("mm", "ss"), strict=False)
    )
    tail = fields + (half[:-2] + ("a" if half.isupper() else "aaa") if half else "")
    return [hour + tail for hour in (("h", "hh") if half else ("H", "HH"))]


def _ranges(problem: Problem, column: _Column, order: str, ends: re.Match[str]) -> Iterator[Piece]:
    """Pieces such as `9:30-10:00`."""
    first, last = ends.group(1, 2, 3), ends.group(5, 6, 7)
    low, high = _clock(*first), _clock(*last)
    high += _DAY * (high <= low)
    if not 0 < high - low < _DAY:
        return
    unit = (_HOUR, _MINUTE, 1)[len(last[1]) // 3]
    reading = column.reading(order, "H")
    formats = list(zip(_clock_formats(*first[1:]), _clock_formats(*last[1:]), strict=True))
    count = len(problem.examples)
    for rounding, step, start, width, cost in buckets(
        Decimal(low), Decimal(high), Decimal(unit), map(Decimal, _STEPS)
    ):
        end: Step = (rounding, (int(step), int(start)) if start else (int(step),))
        down = rounding == "round_down"
        steps = [(end,), (end, ("add", (int(width if down else -width),)))][:: 1 if down else -1]
        for pair in formats:
            write: Callable[[Sequence[Moment | None]], list[Value]]
            write = partial(_write_range, steps, pair, ends[4])
            shown = write(reading.moments[:count])
            if shown[0] == ends[0] and appear(shown, problem.outputs):
                tags = prior("padded field" if pair[0][:2] in ("HH", "hh") else "plain field")
                spell = partial(_spell_range, reading, steps, pair, ends[4])
                yield computed(reading.prior.plus(cost).plus(tags), spell, write(reading.moments))


def _write_range(
    steps: list[tuple[Step, ...]],
    formats: tuple[str, str],
    between: str,
    moments: Sequence[Moment | None],
) -> list[Value]:
    lows, highs = (each(dates.format_date, _apply(moments, steps[n]), formats[n]) for n in (0, 1))
    return [low and high and low + between + high for low, high in zip(lows, highs, strict=True)]


def _spell_range(
    reading: Reading, steps: list[tuple[Step, ...]], formats: tuple[str, str], between: str
) -> Expr:
    low, high = (_spell(reading, steps[n], "", formats[n]) for n in (0, 1))
    return Concat((low, Text(between), high))
