"""Conditions that compare two numbers, or two dates."""

from collections.abc import Sequence
from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.intervals import Interval, digits_of
from likeso.language.operators.registry import operator
from likeso.language.operators.rounding import Quantity
from likeso.language.operators.rules import IT, Choice, Step, step
from likeso.language.tree import call

LIMIT_DIGIT = Choice("digit of a limit", 0.7)


def _order(value: Quantity, other: Quantity) -> int:
    """Below, at or above zero, as the value is below, at or above the other."""
    if isinstance(value, Decimal) != isinstance(other, Decimal):
        raise Failure("a number cannot be compared with a date")
    if isinstance(value, Decimal):
        return int(value.compare(other))
    return (value.when > other.when) - (value.when < other.when)


@operator("{value} is above {limit}")
def is_above(value: Quantity, limit: Quantity) -> bool:
    """Whether a number is greater than another, or a date later."""
    return _order(value, limit) > 0


@operator("{value} is at least {limit}")
def is_at_least(value: Quantity, limit: Quantity) -> bool:
    """Whether a number is no less than another, or a date no earlier."""
    return _order(value, limit) >= 0


@operator("{value} equals {other}")
def is_equal(value: Quantity, other: Quantity) -> bool:
    """Whether two numbers or two dates are the same, however they were written."""
    return _order(value, other) == 0


def threshold(holding: Sequence[Decimal], failing: Sequence[Decimal]) -> Step | None:
    """A condition with the roundest limit that has all of `holding` above all of `failing`."""
    low, high = max(failing), min(holding)
    if low >= high:
        return None
    limit = Interval(low, high).shortest()
    # Zero is seldom counted among the positive numbers, and other limits usually count.
    name = "is_above" if limit == low or (not limit and high) else "is_at_least"
    return step(call(name, IT, limit), *[LIMIT_DIGIT] * digits_of(limit))
