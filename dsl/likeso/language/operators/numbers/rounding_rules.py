"""Learns rounding: to a step, to an ending such as .99, and into buckets such as `20-29`."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.arithmetic_rules import power_between, scaled_by
from likeso.language.operators.numbers.exact import EXACT, plain_number
from likeso.language.operators.numbers.format_rules import formats_for
from likeso.language.operators.numbers.intervals import Directly, Interval, all_within
from likeso.language.operators.numbers.written import Aligned, aligned_numbers
from likeso.language.operators.registry import OPERATORS
from likeso.language.operators.rounding import (
    round_,
    round_away,
    round_down,
    round_toward_zero,
    round_up,
)
from likeso.language.operators.rules import IT, Choice, Step, inverse, solver, step
from likeso.language.tree import Concat, Expr, Text, call

STEP_OF_ONE = Choice("step of one", 0.0)
STEP_OF_FIVE = Choice("step of five", 0.7)
ODD_STEP = Choice("odd step", 2.0)
LONG_STEP = Choice("long step", 1.2)
TO_AN_ENDING = Choice("to an ending", 2.5)
# A bucket's other end follows from its first, so part of what `add` costs is given back.
BUCKET = Choice("bucket", -1.0)
BUCKET_GAP = Choice("bucket gap", 0.2)
ODD_GAP = Choice("odd gap", 1.5)
BUCKET_OFFSET = Choice("bucket offset", 1.2)
ODD_OFFSET = Choice("odd offset", 2.5)

_STEP_DIGITS = {"1": STEP_OF_ONE, "5": STEP_OF_FIVE, "2": ODD_STEP, "2.5": ODD_STEP}
# A number seldom lies this many times nearer to a multiple than the step is long.
_LONG_STEP_RATIO = 20
# How far past its last written digit a number is rounded, where nothing else limits the step.
_LONGEST_STEP = 1000
# Steps are tried over this many powers of ten, and only on numbers of so many digits.
_MOST_POWERS, _MOST_PLACES = 12, 20
# An ending other than .99 or .5 is believed only when this many different outputs share it.
_SHOWS_AN_ODD_ENDING = 4
_BETWEEN_ENDS = lazy_re(
    r"[^\d/]{0,2}\s?(?:[-–—~,;<]{1,2}|\.{2,3}|(?<=\s)[^\W\d]{1,7}(?=\s))\s?[^\d/]?"
)


@lru_cache(maxsize=256)
def _round_steps(least: Decimal, most: Decimal) -> dict[Decimal, Choice]:
    """The steps that people round to, among the multiples of `least` up to `most`."""
    found = {
        plain_number(Decimal(digits).scaleb(power)): choice
        for power in range(
            least.adjusted(), min(most.adjusted(), least.adjusted() + _MOST_POWERS) + 1
        )
        for digits, choice in _STEP_DIGITS.items()
    }
    return {size: choice for size, choice in found.items() if size <= most and size % least == 0}


def _left_over(value: Decimal, size: Decimal) -> Decimal:
    """How far the value is above a multiple."""
    rest = EXACT.remainder(value, size)
    return rest + size if rest < 0 else rest


def _last_place(wanted: Sequence[Interval]) -> Decimal:
    """The least difference that the outputs can show."""
    places = (
        goal.width.adjusted() if goal.width else goal.low.as_tuple().exponent for goal in wanted
    )
    return Decimal(1).scaleb(min(map(int, places)))


def _roundings(
    values: Sequence[Decimal], wanted: Sequence[Interval], size: Decimal, *start: Decimal
) -> Iterator[str]:
    """Rounding by the sign needs a negative example, unless it only cuts the last digits off."""
    names = ["round", "round_down", "round_up"]
    if not start and min(values) < 0:
        names += ["round_toward_zero", "round_away"]
    elif not start and size == wanted[0].width:
        names.append("round_toward_zero")
    for name in names:
        if all_within((OPERATORS[name].function(value, size, *start) for value in values), wanted):
            yield name


def _to_steps(
    values: Sequence[Decimal], wanted: Sequence[Interval], given: Expr, scale: Choice | None
) -> Iterator[Step]:
    goals = [goal.middle for goal in wanted]
    moved = max(abs(value - goal) for value, goal in zip(values, goals, strict=True))
    unit = _last_place(wanted)
    most = min((abs(goal) for goal in goals if goal), default=unit * _LONGEST_STEP)
    # Any small number may round to zero, but it takes a second example to believe that.
    if not moved or moved >= most or not (any(goals) or goals[1:] or moved < unit):
        return
    for size, choice in _round_steps(unit, min(most, 5 * unit) if scale else most).items():
        if size > moved and not any(_left_over(goal, size) for goal in goals):
            long = LONG_STEP if size > _LONG_STEP_RATIO * max(moved, unit) else None
            for name in _roundings(values, wanted, size):
                if name != "round" or size != unit:  # The format does that.
                    yield step(call(name, given, size), scale, choice, long)


@solver(round_, round_down, round_up, round_toward_zero, round_away)
def _to_a_step(values: Sequence[Decimal], wanted: Sequence[Interval]) -> Iterator[Step]:
    """The step divides every output, and is longer than any number moved."""
    value, goal = values[0], wanted[0].middle
    if max(value.adjusted(), goal.adjusted()) - _last_place(wanted).adjusted() > _MOST_PLACES:
        return
    if abs(value - goal) <= abs(goal) or not goal:
        yield from _to_steps(values, wanted, IT, None)
    power = power_between(value, goal)
    if power and abs(value.scaleb(power) - goal) < 5 * _last_place(wanted) and wanted[0].digits > 1:
        for given, choice in scaled_by(power, wanted[0].unit):
            yield from _to_steps([each.scaleb(power) for each in values], wanted, given, choice)


@solver(round_, round_down, round_up)
def _to_an_ending(values: Sequence[Decimal], wanted: Sequence[Interval]) -> Iterator[Step]:
    """Rounding to an ending that the outputs share, such as prices to .99."""
    if len(values) < 2:
        return
    unit, first = _last_place(wanted), wanted[0].middle
    moved, goals = abs(values[0] - first), {goal.middle for goal in wanted}
    if len(goals) < 2 or moved >= unit * _LONGEST_STEP or all_within(values, wanted):
        return
    for size, choice in _round_steps(unit, unit * _LONGEST_STEP).items():
        if (
            size > moved
            and choice is not ODD_STEP
            and len({_left_over(g, size) for g in goals}) == 1
        ):
            start = _left_over(first, size)
            usual = size > 5 * unit and start in (size - unit, size - 5 * unit, size / 2)
            if start and (usual or len(goals) >= _SHOWS_AN_ODD_ENDING):
                for name in _roundings(values, wanted, size, start):
                    yield step(call(name, IT, size, plain_number(start)), choice, TO_AN_ENDING)


@inverse(round_down, round_up)
def _into_buckets(wanted: Sequence[str]) -> Iterator[tuple[Step, list[Directly | None]]]:
    """Two numbers with a dash or the like between them, and no third joined on as in a date."""
    output = wanted[0]
    for reading in aligned_numbers(tuple(wanted)):
        for lows, highs in pairwise(reading):
            low, high = lows.shown[0], highs.shown[0]
            joined = re.search(r"\d-$", output[: low.start]) or re.match(
                r"-\d", output[high.stop :]
            )
            between = output[low.stop : high.start]
            listed = between == "," and output[: low.start][-1:] not in ("[", "(")
            if (
                low.value < high.value
                and not (joined or listed)
                and _BETWEEN_ENDS.fullmatch(between)
            ):
                yield from _buckets(lows, between, highs)


def _buckets(
    lows: Aligned, between: str, highs: Aligned
) -> Iterator[tuple[Step, list[Directly | None]]]:
    """One end is the value, rounded. The other is a fixed distance from it."""
    widths = {high.value - low.value for low, high in zip(lows.shown, highs.shown, strict=True)}
    formats = formats_for(lows.shown + highs.shown) if len(widths) == 1 else []
    if not formats:
        return
    format, width = formats[0], widths.pop()
    unit = Decimal(1).scaleb(min(each.last_place for each in lows.shown + highs.shown))
    usual = _round_steps(unit, 2 * (width + unit))
    wider = sorted(size for size in usual if width < size <= 2 * width)[:2]
    for size in map(plain_number, dict.fromkeys([width, width + unit, *wider])):
        gap = None if size == width else BUCKET_GAP if size == width + unit else ODD_GAP
        for name, ends in ("round_down", lows), ("round_up", highs):
            start, *others = {_left_over(end.value, size) for end in ends.shown}
            offset = BUCKET_OFFSET if start in (0, size / 2, unit) else ODD_OFFSET
            is_odd = size not in usual or gap is ODD_GAP
            # An odd step from an odd start fits any two numbers.
            if others or (is_odd and offset is ODD_OFFSET and not ends.shown[1:]):
                continue
            rounded = call(name, IT, size, *[plain_number(start)] * bool(start))
            if name == "round_down":
                low, high = rounded, call("add", rounded, plain_number(width))
                reach = Interval(Decimal(0), size, has_high=False)
            else:
                low, high = call("add", rounded, plain_number(-width)), rounded
                reach = Interval(-size, Decimal(0), has_low=False)
            expr = Concat((format.of(low), Text(between), format.of(high)))
            odd = None if size in usual else ODD_STEP
            made = step(expr, BUCKET, gap, odd, offset if start else None, *format.choices)
            goals = [end and Directly(reach.plus(end.value)) for end in ends.each]
            yield made, goals
