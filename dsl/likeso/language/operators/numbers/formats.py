"""Writes a number in a format such as `#,##0.00`."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import EXACT, LONGEST_NUMBER
from likeso.language.operators.registry import operator


class Layout(NamedTuple):
    """One side of a number format."""

    prefix: str
    suffix: str
    digits: int
    """The fewest before the point."""
    grouped: bool
    width: int
    """What spaces fill the part before the point to."""
    fewest_places: int
    unit: Decimal | None
    """What it rounds to, if it does."""
    keeps_zeros: bool
    places_width: int


_LAYOUT = regex.compile(r"([^#0?]*?)([#0?][#0?,]*)(?:\.(0*(?:[*~]|#*|\?*)))?([^#0?]*)")


def _layout(prefix: str, whole: str, fraction: str, suffix: str) -> Layout:
    return Layout(
        prefix=prefix,
        suffix=suffix,
        digits=whole.count("0"),
        grouped="," in whole,
        width=len(whole) * ("?" in whole),
        fewest_places=fraction.count("0"),
        unit=None if fraction.endswith(("*", "~")) else Decimal(1).scaleb(-len(fraction)),
        keeps_zeros="~" in fraction,
        places_width=len(fraction) * ("?" in fraction),
    )


@lru_cache(maxsize=1024)
def layouts(format: str) -> tuple[Layout, Layout]:
    """The layouts for positive and for negative numbers."""
    sides = [_LAYOUT.fullmatch(side) for side in format.split(";")]
    if not all(sides) or len(sides) > 2 or len(format) > LONGEST_NUMBER:
        raise Failure('that is not a number format, such as "#,##0.00"')
    found = [_layout(*side.groups("")) for side in sides if side]
    return found[0], found[1] if found[1:] else found[0]._replace(prefix="-" + found[0].prefix)


@operator("{value} written as {format}")
def format_number(value: Decimal, format: str, point: str = ".", group: str = ",") -> str:
    """The number as text, with halves rounded away from zero.

    In the format, `0` is a digit, `#` a digit if needed, `?` a digit or a space, `*` all remaining
    decimals, `~` those with their trailing zeros, and `,` turns on grouping. What follows a `;`
    is the layout for negative numbers.
    """
    positive, negative = layouts(format)
    if positive.unit is not None:
        value = EXACT.quantize(value, positive.unit)
    prefix, suffix, digits, grouped, width = (negative if value < 0 else positive)[:5]
    whole, _, fraction = f"{value:f}".lstrip("-").partition(".")
    whole = whole.zfill(digits)
    if grouped:
        head = (len(whole) - 1) % 3 + 1
        whole = group.join([whole[:head], *(whole[i : i + 3] for i in range(head, len(whole), 3))])
    fraction = fraction if positive.keeps_zeros else fraction.rstrip("0")
    fraction = fraction.ljust(positive.fewest_places, "0").ljust(positive.places_width)
    return " " * (width - len(whole)) + prefix + whole + (fraction and point + fraction) + suffix
