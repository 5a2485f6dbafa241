"""One number from a list of numbers."""

from decimal import Decimal
from functools import reduce

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import EXACT, quotient
from likeso.language.operators.numbers.quantities import quantity
from likeso.language.operators.registry import operator

# Most lists are not wanted for their total, and any two numbers have a largest.
_TOTAL_COST = 4.0


def _quantities_in(items: list[str]) -> list[Decimal]:
    values = [quantity(item) for item in items if item and not item.isspace()]
    if not values:
        raise Failure("the list holds no number")
    return values


@operator("the sum of {items}", cost=_TOTAL_COST)
def total(items: list[str]) -> Decimal:
    """The sum of the items, each read by `quantity`. Blank ones are skipped."""
    return reduce(EXACT.add, _quantities_in(items))


@operator("the mean of {items}", cost=_TOTAL_COST)
def average(items: list[str]) -> Decimal:
    """The mean of the items, each read by `quantity`. Blank ones are skipped."""
    values = _quantities_in(items)
    return quotient(reduce(EXACT.add, values), Decimal(len(values)))


@operator("the smallest of {items}", cost=_TOTAL_COST)
def smallest(items: list[str]) -> Decimal:
    """The least of the items, each read by `quantity`. Blank ones are skipped."""
    return min(_quantities_in(items))


@operator("the largest of {items}", cost=_TOTAL_COST)
def largest(items: list[str]) -> Decimal:
    """The greatest of the items, each read by `quantity`. Blank ones are skipped."""
    return max(_quantities_in(items))
