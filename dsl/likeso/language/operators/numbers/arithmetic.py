"""Arithmetic."""

from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import EXACT, LONGEST_NUMBER
from likeso.language.operators.registry import operator


@operator("{value} times {factor}")
def multiply(value: Decimal, factor: Decimal) -> Decimal:
    """The product of two numbers."""
    product = EXACT.multiply(value, factor)
    if abs(product.adjusted()) > 3 * LONGEST_NUMBER:
        raise Failure("the product has too many digits")
    return product
