"""Writes a number in a format such as `#,##0.00`."""

from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.numbers.exact import EXACT, LONGEST_NUMBER
from likeso.language.operators.registry import operator

INDIAN_GROUPS = "#,##*,##0"
POWER_MARK = r"[eE]| ?[x×] ?10\^"


class Layout(NamedTuple):
    """One side of a number format."""

    prefix: str
    suffix: str
    digits: int
    """The fewest before the point."""
    grouped: bool
    indian: bool
    """Whether the groups before the last are of two."""
    width: int
    """What spaces fill the part before the point to."""
    fewest_places: int
    unit: Decimal | None
    """What it rounds to, if it does."""
    keeps_zeros: bool
    places_width: int
    power_mark: str
    """In scientific notation, what stands before the power of ten."""
    power_format: str


_LAYOUT = lazy_regex(
    rf"([^#0?]*?)({regex.escape(INDIAN_GROUPS)}|[#0?][#0?,]*)(?:\.(0*(?:[*~]|#*|\?*)))?"
    rf"(?:({POWER_MARK})(\+?0+))?([^#0?]*)"
)


def _layout(prefix: str, whole: str, fraction: str, mark: str, power: str, suffix: str) -> Layout:
    return Layout(
        prefix=prefix,
        suffix=suffix,
        digits=whole.count("0"),
        grouped="," in whole,
        indian=whole == INDIAN_GROUPS,
        width=len(whole) * ("?" in whole),
        fewest_places=fraction.count("0"),
        unit=None if fraction.endswith(("*", "~")) else Decimal(1).scaleb(-len(fraction)),
        keeps_zeros="~" in fraction,
        places_width=len(fraction) * ("?" in fraction),
        power_mark=mark,
        power_format=power,
    )


@lru_cache(maxsize=1024)
def layouts(format: str) -> tuple[Layout, Layout]:
    """The layouts for positive and for negative numbers."""
    texts = format.split(";")
    sides = [_LAYOUT.fullmatch(side) for side in texts[:2]]
    if not all(sides) or len(texts) > 3 or len(format) > LONGEST_NUMBER:
        raise Failure('that is not a number format, such as "#,##0.00"')
    found = [_layout(*side.groups("")) for side in sides if side]
    return found[0], found[1] if found[1:] else found[0]._replace(prefix="-" + found[0].prefix)


def rounded_for(value: Decimal, layout: Layout) -> Decimal:
    return value if layout.unit is None else EXACT.quantize(value, layout.unit)


def _scientific(value: Decimal, layout: Layout) -> tuple[Decimal, str]:
    """The value with one digit before its point, and the power of ten as it is written."""
    power = value.adjusted() if value else 0
    if rounded_for(value.scaleb(-power, EXACT), layout).copy_abs() >= 10:
        power += 1
    sign = "-" if power < 0 else layout.power_format.rstrip("0")
    digits = str(abs(power)).zfill(layout.power_format.count("0"))
    return value.scaleb(-power, EXACT), layout.power_mark + sign + digits


def _in_groups(whole: str, size: int, mark: str) -> str:
    """The last group is of three, whatever the size of the others."""
    cuts = [0, *reversed(range(len(whole) - 3, 0, -size)), len(whole)]
    return mark.join([whole[start:stop] for start, stop in pairwise(cuts)])


@operator("{value} written as {format}", cost=0.8)
def format_number(value: Decimal, format: str, point: str = ".", group: str = ",") -> str:
    """The number as text, with halves rounded away from zero.

    In the format, `0` is a digit, `#` a digit if needed, `?` a digit or a space, `*` all remaining
    decimals, `~` those with their trailing zeros, `,` turns on grouping, and `E+00` scientific
    notation. After a `;` comes the layout for negatives, and after another the text for zero.
    """
    positive, negative = layouts(format)
    power = ""
    if positive.power_mark:
        value, power = _scientific(value, positive)
    value = rounded_for(value, positive)
    if not value and format.count(";") == 2:
        return format.rpartition(";")[2]
    prefix, suffix, digits, grouped, indian, width = (negative if value < 0 else positive)[:6]
    whole, _, fraction = f"{value:f}".lstrip("-").partition(".")
    whole = whole.zfill(digits)
    if grouped:
        whole = _in_groups(whole, 2 if indian else 3, group)
    fraction = fraction if positive.keeps_zeros else fraction.rstrip("0")
    fraction = fraction.ljust(positive.fewest_places, "0").ljust(positive.places_width)
    decimals = fraction and point + fraction
    return " " * (width - len(whole)) + prefix + whole + decimals + power + suffix
