"""Arithmetic. `add` and rounding to a step serve dates too, and are in `operators/rounding.py`."""

from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.decimals_sql import product_sql, quotient_sql, sum_sql
from likeso.language.operators.numbers.exact import EXACT, LONGEST_NUMBER, bounded, quotient
from likeso.language.operators.registry import operator
from likeso.language.sql import Sql, Term, in_sql


@operator("{value} minus {amount}")
def subtract(value: Decimal, amount: Decimal) -> Decimal:
    """The difference of two numbers."""
    return EXACT.subtract(value, amount)


@in_sql(subtract, can_fail=False)
def subtract_sql(sql: Sql, value: Term, amount: Term) -> Term:
    return sum_sql(sql, value, "-", amount)


@operator("{value} times {factor}")
def multiply(value: Decimal, factor: Decimal) -> Decimal:
    """The product of two numbers."""
    return bounded(EXACT.multiply(value, factor))


@in_sql(multiply, can_fail=False)
def multiply_sql(sql: Sql, value: Term, factor: Term) -> Term:
    return product_sql(sql, value, factor)


@operator("{value} divided by {divisor}")
def divide(value: Decimal, divisor: Decimal) -> Decimal:
    """The ratio of two numbers. It fails on a divisor of zero."""
    return quotient(value, divisor)


@in_sql(divide)
def divide_sql(sql: Sql, value: Term, divisor: Term) -> Term:
    return quotient_sql(sql, value, divisor)


@operator("{value} without its sign", cost=1.5)
def abs_(value: Decimal) -> Decimal:
    """The absolute value."""
    return value.copy_abs()


@in_sql(abs_, can_fail=False)
def abs_sql(sql: Sql, value: Term) -> Term:
    return value._replace(sql=f"abs({value})", constant=None)


@operator("{value} rounded to {digits} significant digits", cost=1.8)
def significant(value: Decimal, digits: int) -> Decimal:
    """The number rounded to so many significant digits. A half goes away from zero."""
    if not 0 < digits <= LONGEST_NUMBER:
        raise Failure(f"a number has from 1 to {LONGEST_NUMBER} significant digits")
    for _ in range(2):  # Rounding 9.99 up gives it one digit more, which the second turn drops.
        first = value.adjusted() if value else 0
        value = EXACT.quantize(value, Decimal(1).scaleb(first + 1 - digits))
    return value
