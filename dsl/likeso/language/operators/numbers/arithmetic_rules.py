"""Learns arithmetic: solves for its constants, and finds it between two numbers of a row."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from math import log10

from likeso.language.operators.numbers.arithmetic import divide, multiply, subtract
from likeso.language.operators.numbers.intervals import (
    Interval,
    all_within,
    digits_of,
    digits_shown,
    shared_part,
)
from likeso.language.operators.numbers.units import COUNT, unit_of_kind
from likeso.language.operators.numbers.written import LONGEST_WRITTEN, is_shown, numbers_shown
from likeso.language.operators.rounding import add
from likeso.language.operators.rules import IT, OTHER, Choice, Seen, Step, forward, solver, step
from likeso.language.tree import Expr, call

# These add to the cost of the operator, so the commonest scales take some of it back.
SCALE_NAMED = Choice("scale that the output names", -1.7)
USUAL_SCALE = Choice("usual scale", -0.5)
ODD_SCALE = Choice("odd scale", 1.0)
NEGATED = Choice("negated", 0.5)
SOLVED_CONSTANT = Choice("solved constant", 2.5)
CONSTANT_DIGIT = Choice("digit of a constant", 0.5)
THIN_EVIDENCE = Choice("thin evidence", 3.0)
PART_OF_A_SUM = Choice("part of a longer sum", 0.0)
RELATIVE_CHANGE = Choice("relative change", -0.5)
SHARE_OF_BOTH = Choice("share of both", 0.0)
BOTH_ENDS_COUNT = Choice("both ends count", 0.0)
AT_A_RATE = Choice("raised or lowered at a rate", -0.5)
NEXT_NUMBER = Choice("next or previous number", 0.3)

_SCALES = {2: USUAL_SCALE, 3: USUAL_SCALE, 6: USUAL_SCALE} | dict.fromkeys((1, 4, 5, 9), ODD_SCALE)
# The outputs must pin down this many digits more than the constants have, or chance may fit.
SPARE_DIGITS = 2
_CONFIRMING_DIGITS, _MISSING_DIGIT_COST = 4, 1.5
# An output up to this many times a sum may be that sum and more columns.
_MOST_ADDENDS = 10


def power_between(value: Decimal, goal: Decimal) -> int:
    """The power of ten that brings the value nearest to the goal."""
    if not value or not goal or abs(value.adjusted() - goal.adjusted()) > LONGEST_WRITTEN:
        return 0
    return round(log10(abs(goal / value)))


def _times(factor: Decimal | int, given: Expr = IT) -> Expr:
    return call("multiply", given, factor)


def scaled_by(power: int, word: str) -> Iterator[tuple[Expr, Choice]]:
    """The value times a power of ten, if people use that one. `word` follows it in the output."""
    scale = unit_of_kind(word, COUNT) if word else None
    named = scale is not None and round(log10(scale.size)) == -power
    if choice := SCALE_NAMED if named else _SCALES.get(abs(power)):
        yield _times(10**power) if power > 0 else call("divide", IT, 10**-power), choice


def _ends_in_a_kept_zero(goal: Interval) -> bool:
    return not goal.width and "." in str(goal.low) and str(goal.low).endswith("0")


@solver(multiply, divide)
def _by_a_power_of_ten(values: Sequence[Decimal], wanted: Sequence[Interval]) -> Iterator[Step]:
    """Or by minus one. An output of zero shows neither, so the first other one decides."""
    for value, goal in zip(values, wanted, strict=True):
        if goal.middle:
            power = power_between(value, goal.middle)
            if power and all_within((each.scaleb(power) for each in values), wanted):
                thin = THIN_EVIDENCE if goal.width and digits_shown(values, wanted) < 2 else None
                for expr, choice in scaled_by(power, goal.unit):
                    yield step(expr, choice, None if choice is SCALE_NAMED else thin)
                    # A product keeps the zeros at the end of its decimals, and a quotient does not.
                    if power < 0 and any(map(_ends_in_a_kept_zero, wanted)):
                        yield step(_times(Decimal(1).scaleb(power)), choice)
            elif all_within(map(Decimal.copy_negate, values), wanted):
                yield step(_times(-1), NEGATED)
            return


def unconfirmed(spare_digits: int) -> Choice | None:
    """What a constant costs for each digit by which the outputs fall short of confirming it."""
    missing = _CONFIRMING_DIGITS - spare_digits
    return THIN_EVIDENCE._replace(cost=missing * _MISSING_DIGIT_COST) if missing > 0 else None


def _with_constants(expr: Expr, evidence: int, *constants: Decimal) -> Iterator[Step]:
    digits = sum(map(digits_of, constants))
    if all(constants) and evidence - digits >= (1 if digits == 1 else SPARE_DIGITS):
        thin = unconfirmed(evidence - digits)
        yield step(expr, SOLVED_CONSTANT, *[CONSTANT_DIGIT] * digits, thin)


def _digits_changed(values: Sequence[Decimal], wanted: Sequence[Interval]) -> int:
    """Digits that an output shares with its input say nothing for a factor such as 1.002."""
    pairs = dict(zip(values, wanted, strict=True)).items()
    return sum(min(goal.digits, goal.plus(-value).digits) for value, goal in pairs)


def _plus(given: Expr, amount: Decimal) -> Expr:
    return call("add", given, amount) if amount > 0 else call("subtract", given, -amount)


def _is_telling(values: Sequence[Decimal], wanted: Sequence[Interval], fewest: int) -> bool:
    """Whether so many examples differ on both sides, and the values are not yet what is wanted."""
    if len(values) < fewest or min(len(set(values)), len(set(wanted))) < fewest:
        return False
    return not all_within(values, wanted)


@solver(add, subtract)
def _by_a_shift(values: Sequence[Decimal], wanted: Sequence[Interval]) -> Iterator[Step]:
    if not _is_telling(values, wanted, 2):
        return
    pairs = list(zip(values, wanted, strict=True))
    if shifts := shared_part(goal.plus(-value) for value, goal in pairs):
        shift, evidence = shifts.shortest(), digits_shown(values, wanted)
        if abs(shift) == 1:
            yield step(_plus(IT, shift), NEXT_NUMBER, unconfirmed(evidence - 1))
        else:
            yield from _with_constants(_plus(IT, shift), evidence, shift)
    elif starts := shared_part(goal.plus(value) for value, goal in pairs):
        start = starts.shortest()
        # Such as a year of birth from an age: the outputs are short, but the constant is checked.
        evidence = digits_shown(values, wanted) + max(0, digits_of(start) - 2)
        yield from _with_constants(call("subtract", start, IT), evidence, start)


@solver(multiply, divide)
def _by_a_ratio(values: Sequence[Decimal], wanted: Sequence[Interval]) -> Iterator[Step]:
    """The constant is a factor, a divisor or a dividend, whichever is shortest."""
    pairs = [(value, goal) for value, goal in zip(values, wanted, strict=True) if value]
    if len(pairs) < 2 or not _is_telling([value for value, _ in pairs], wanted, 2):
        return
    if not all(value or value in goal for value, goal in zip(values, wanted, strict=True)):
        return
    factors = shared_part(goal.over(value) for value, goal in pairs)
    if factors and factors.low * factors.high > 0:
        factor = factors.shortest()
        if abs(factor.scaleb(-factor.adjusted())) == 1:
            return
        divisors = shared_part(
            goal.dividing(value) for value, goal in pairs if goal.low * goal.high > 0
        )
        expr, constant = _times(factor), factor
        if divisors and digits_of(divisor := divisors.shortest()) < digits_of(factor):
            expr, constant = call("divide", IT, divisor), divisor
        yield from _with_constants(expr, _digits_changed(values, wanted), constant)
    elif len(pairs) == len(values) and (
        dividends := shared_part(goal.times(value) for value, goal in pairs)
    ):
        dividend = dividends.shortest()
        evidence = digits_shown(values, wanted) - SPARE_DIGITS
        yield from _with_constants(call("divide", dividend, IT), evidence, dividend)


@solver(multiply, add)
def _by_a_line(values: Sequence[Decimal], wanted: Sequence[Interval]) -> Iterator[Step]:
    """A line goes through any two points, so it takes three."""
    if not _is_telling(values, wanted, 3):
        return
    pairs = list(dict(zip(values, wanted, strict=True)).items())
    slopes = shared_part(
        Interval(one.low - other.high, one.high - other.low).over(value - other_value)
        for (value, one), (other_value, other) in combinations(pairs, 2)
    )
    if slopes is None or abs(slope := slopes.shortest()) == 1:
        return
    if offsets := shared_part(goal.plus(-slope * value) for value, goal in pairs):
        offset = offsets.shortest()
        # Rounded outputs leave a line room to fit by chance.
        evidence = _digits_changed(values, wanted) - SPARE_DIGITS * bool(wanted[0].width)
        if all_within((value * slope + offset for value in values), wanted):
            yield from _with_constants(_plus(_times(slope), offset), evidence, slope, offset)


def _has_digits_of(value: Decimal, output: str) -> bool:
    """Whether the output has the value, rounded, at some power of ten."""
    for written in numbers_shown(output):
        scaled = value.scaleb(power_between(value, written.value))
        if abs(abs(scaled) - abs(written.value)) < Decimal(1).scaleb(written.last_place):
            return True
    return False


@forward(add, subtract, multiply, divide)
def _across_two_numbers(one: Seen[Decimal], other: Seen[Decimal]) -> Iterator[Step]:
    """Only what the first output shows: most pairs of numbers have nothing to do with it."""
    a, b = one.values[0], other.values[0]
    results = {"add": a + b, "subtract": a - b, "multiply": a * b} | (
        {"divide": a / b} if b else {}
    )
    for name, result in results.items():
        if _has_digits_of(result, one.outputs[0]):
            yield step(call(name, IT, OTHER))
    if any(
        0 < a + b < each.value < _MOST_ADDENDS * (a + b) for each in numbers_shown(one.outputs[0])
    ):
        yield step(call("add", IT, OTHER), PART_OF_A_SUM)
    if a > b and is_shown(a - b + 1, one.outputs[0]):
        yield step(call("add", call("subtract", IT, OTHER), 1), BOTH_ENDS_COUNT)


@forward(divide, add, subtract)
def _as_a_change_or_share(one: Seen[Decimal], other: Seen[Decimal]) -> Iterator[Step]:
    """As a fraction, or as a percentage."""
    a, b = one.values[0], other.values[0]
    for part, whole, expr, choice in (
        (a - b, b, call("divide", call("subtract", IT, OTHER), OTHER), RELATIVE_CHANGE),
        (a, a + b, call("divide", IT, call("add", IT, OTHER)), SHARE_OF_BOTH),
    ):
        if whole and is_shown(part / whole, one.outputs[0]):
            yield step(expr, choice)
        if whole and is_shown(100 * part / whole, one.outputs[0]):
            yield step(_times(100, expr), choice, USUAL_SCALE)


@forward(multiply, add, subtract)
def _at_a_rate(one: Seen[Decimal], other: Seen[Decimal]) -> Iterator[Step]:
    """A price with a tax or less a discount. The rate is a fraction, or else a percentage."""
    amount, rate = one.values[0], other.values[0]
    factor: Expr = OTHER
    if rate >= 1:
        rate, factor = rate / 100, call("divide", OTHER, 100)
    for name, sign in (("add", 1), ("subtract", -1)) if 0 < rate < 1 else ():
        if is_shown(amount * (1 + sign * rate), one.outputs[0]):
            yield step(call("multiply", IT, call(name, 1, factor)), AT_A_RATE)
