"""All arithmetic is decimal, and exact for any number that a cell can hold."""

from decimal import ROUND_HALF_UP, Context, Decimal

from likeso.language.operators.failure import Failure

LONGEST_NUMBER = 100
EXACT = Context(prec=10 * LONGEST_NUMBER, rounding=ROUND_HALF_UP)
# A quotient may never end. It keeps this many digits more than its dividend has.
QUOTIENT_DIGITS = 28


def bounded(value: Decimal) -> Decimal:
    """The value, unless it is so large or so small that writing it could fill the memory."""
    if abs(value.adjusted()) > 3 * LONGEST_NUMBER:
        raise Failure("the result has too many digits")
    return value


def quotient(value: Decimal, divisor: Decimal) -> Decimal:
    if not divisor:
        raise Failure("it would divide by zero")
    digits = min(QUOTIENT_DIGITS + len(value.as_tuple().digits), EXACT.prec)
    return bounded(Context(digits, ROUND_HALF_UP).divide(value, divisor))


def plain_number(value: Decimal) -> Decimal:
    """The value as a program spells it: no exponent, and no zeros at the end of its decimals."""
    return Decimal(f"{value.normalize(EXACT):f}")
