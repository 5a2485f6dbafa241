"""All arithmetic is decimal, and exact for any number that a cell can hold."""

from decimal import ROUND_HALF_UP, Context, Decimal

LONGEST_NUMBER = 100
EXACT = Context(prec=10 * LONGEST_NUMBER, rounding=ROUND_HALF_UP)


def plain_number(value: Decimal) -> Decimal:
    """The value as a program spells it: no exponent, and no zeros at the end of its decimals."""
    return Decimal(f"{value.normalize(EXACT):f}")
