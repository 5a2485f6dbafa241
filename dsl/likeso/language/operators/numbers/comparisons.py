"""Conditions that compare two numbers, or two dates."""

from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.rounding import Quantity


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
