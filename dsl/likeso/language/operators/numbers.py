"""Operators that read, scale and write numbers. All arithmetic is decimal."""

from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator

LONGEST_NUMBER = 100
EXACT = Context(prec=10 * LONGEST_NUMBER, rounding=ROUND_HALF_UP)

_GROUP_MARKS = "'’ \u00a0\u202f"
_DIGIT_RUN = regex.compile(
    rf"(?:(?<![\p{{L}}\d.,])[.,])?\d+(?:[.,]\d+|[{_GROUP_MARKS}]\d{{3}}(?!\d))*"
    r"(?P<power>[eE][-+]?\d{1,2}(?![\p{L}\d]))?"
)
_WELL_FORMED = {
    point: regex.compile(
        rf"(?:\d*|(?!0)\d{{1,3}}(?:(?:[{group}]\d\d)*[{group}]\d{{3}})(?:[{group}]\d{{3}})*)"
        rf"(?:[{point}]\d+)?"
    )
    for point, group in ((".", "," + _GROUP_MARKS), (",", "." + _GROUP_MARKS))
}
_MINUS_BEFORE = regex.compile(r"(?<![\p{L}\d])[-−–](?:\s?\p{Sc}|\p{Lu}{1,3}\p{Sc}?)?\s?$")
_BRACKETS = regex.compile(r"\s*\p{Sc}?\s*\([^()]*\)\s*\p{Sc}?\s*")


@operator("the number in {text}")
def number(text: str, point: str = ".") -> Decimal:
    """The one number in a text, with its sign. `point` is its decimal mark, `"."` or `","`.

    Grouping, currency and units are passed over. A minus sign on either side, or brackets
    round the whole text, make it negative.
    """
    runs = list(_DIGIT_RUN.finditer(text))
    if text.strip() == "#DIV/0!":  # A spreadsheet's error, and the only one with a digit.
        raise Failure("it holds an error, not a number")
    if len(runs) != 1:
        raise Failure("it holds several numbers" if runs else "it holds no number")
    if point not in _WELL_FORMED:
        raise Failure('the decimal mark is neither "." nor ","')
    [run] = runs
    power = run["power"] or ""
    digits = run[0].removesuffix(power)
    if len(digits) > LONGEST_NUMBER or not _WELL_FORMED[point].fullmatch(digits):
        raise Failure(f'it is not a number with "{point}" as its decimal mark')
    whole, _, fraction = digits.partition(point)
    value = Decimal(f"{''.join(filter(str.isdecimal, whole))}.{fraction}{power}")
    negative = len(run[0]) < len(text) and (
        _MINUS_BEFORE.search(text, endpos=run.start())
        or text[run.end() :].strip() in ("-", "−")
        or _BRACKETS.fullmatch(text)
    )
    return value.copy_negate() if negative else value


@operator("{value} times {factor}")
def multiply(value: Decimal, factor: Decimal) -> Decimal:
    """The product of two numbers."""
    product = EXACT.multiply(value, factor)
    if abs(product.adjusted()) > 3 * LONGEST_NUMBER:
        raise Failure("the product has too many digits")
    return product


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
