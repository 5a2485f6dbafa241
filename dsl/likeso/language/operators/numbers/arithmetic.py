"""Arithmetic. `add` and rounding to a step serve dates too, and are in `operators/rounding.py`."""

from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import EXACT, LONGEST_NUMBER, bounded, quotient
from likeso.language.operators.registry import operator


@operator("{value} minus {amount}")
def subtract(value: Decimal, amount: Decimal) -> Decimal:
    """The difference of two numbers."""
    return EXACT.subtract(value, amount)


@operator("{value} times {factor}")
def multiply(value: Decimal, factor: Decimal) -> Decimal:
    """The product of two numbers."""
    return bounded(EXACT.multiply(value, factor))


@operator("{value} divided by {divisor}")
def divide(value: Decimal, divisor: Decimal) -> Decimal:
    """The ratio of two numbers. It fails on a divisor of zero."""
    return quotient(value, divisor)


@operator("{value} without its sign", cost=1.5)
def abs_(value: Decimal) -> Decimal:
    """The absolute value."""
    return value.copy_abs()


@operator("{value} rounded to {digits} significant digits", cost=1.8)
def significant(value: Decimal, digits: int) -> Decimal:
    """The number rounded to so many significant digits. A half goes away from zero."""
    if not 0 < digits <= LONGEST_NUMBER:
        raise Failure(f"a number has from 1 to {LONGEST_NUMBER} significant digits")
    for _ in range(2):  # Rounding 9.99 up gives it one digit more, which the second turn drops.
        first = value.adjusted() if value else 0
        value = EXACT.quantize(value, Decimal(1).scaleb(first + 1 - digits))
    return value
