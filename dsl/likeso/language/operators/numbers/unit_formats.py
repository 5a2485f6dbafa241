"""Writes a number in the unit that suits its size, or in several units at once."""

from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import EXACT, quotient
from likeso.language.operators.numbers.formats import format_number, layouts, rounded_for
from likeso.language.operators.registry import operator


def _check_ratio(ratio: Decimal) -> None:
    if ratio <= 1:
        raise Failure("the ratio of one unit to the next is not above 1")


@operator("{value} written as {formats}, each {ratio} times the last", cost=1.2)
def format_scaled(value: Decimal, ratio: Decimal, *formats: str) -> str:
    """The number in the first format in which it is below `ratio`, or else in the last.

    Each format is for a unit `ratio` times as large as the one before.
    """
    _check_ratio(ratio)
    for format in formats[:-1]:
        if rounded_for(value, layouts(format)[0]).copy_abs() < ratio:
            return format_number(value, format)
        value = quotient(value, ratio)
    return format_number(value, formats[-1])


@operator("{value} written in parts of {ratio} as {formats}", cost=1.2)
def format_compound(value: Decimal, ratio: Decimal, *formats: str) -> str:
    """A number of the last unit, written in all the units, as in `6'2"`.

    Each format is for a unit `ratio` times as large as the next. A minus stands in front, unless
    a format has a layout for negative numbers.
    """
    _check_ratio(ratio)
    value = rounded_for(value, layouts(formats[-1])[0])
    rest, parts = value.copy_abs(), []
    for _ in formats[1:]:
        rest, part = EXACT.divmod(rest, ratio)
        parts.append(part)
    sides = [format.split(";") for format in formats]
    chosen = [side[1] if value < 0 and side[1:] else side[0] for side in sides]
    sign = "-" if value < 0 and chosen == list(formats) else ""
    return sign + "".join(map(format_number, [rest, *reversed(parts)], chosen))
