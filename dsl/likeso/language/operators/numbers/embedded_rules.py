"""Learns to read the numbers that stand among other text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.quantities import quantity
from likeso.language.operators.numbers.quantity_rules import ANY_FIGURE, read_as, units_to_read
from likeso.language.operators.numbers.signs import COMMON_CURRENCY_SIGNS
from likeso.language.operators.numbers.units import (
    COUNT,
    units_spelled,
)
from likeso.language.operators.rules import Choice, Seen, Step, forward

CONVERTED_IN_A_TEXT = Choice("converted in a text", -0.7)
UNIT_LEFT_OUT = Choice("unit left out", 2.0)
PART_OF_A_NUMBER = Choice("part of a number", 0.8)

# A text with more numbers than this is a record, in which only those that stand alone are amounts.
_FEW_NUMBERS = 8
_MOST_NUMBERS = 40
# With no digit in the outputs, a number can only be wanted for a condition or for its name.
_MOST_NUMBERS_UNSHOWN = 3

_AMOUNT = lazy_re(
    rf"(?P<sign>(?<![\w)])[-−]|(?<=\s)\((?=[{COMMON_CURRENCY_SIGNS}][\d.,]+\)))?"
    rf"(?P<symbol>[{COMMON_CURRENCY_SIGNS}]-?)?"
    r"(?P<digits>\d+(?:[.,]\d+)*(?:[eE][-+]\d\d?\b)?)(?P<word> ?(?:%|°?[^\W\d_]+(?:/[a-z]+)?\b))?"
)
_WELL_GROUPED = lazy_re(r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?(?:[eE].*)?")
_COMMA_DECIMALS = lazy_re(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+")


def _only_copies(seen: Seen[str]) -> bool:
    """Whether each number of each output stands in its input just so."""
    for text, output in zip(seen.values, seen.outputs, strict=True):
        for digits in islice(re.finditer(r"\d+(?:[.,]\d+)*", output), _MOST_NUMBERS):
            if not re.search(rf"(?<!\d){re.escape(digits[0])}(?!\d|\.\d+(?![\d.]))", text):
                return False
    return True


def _amounts_within(seen: Seen[str]) -> list[re.Match[str]]:
    text = seen.values[0]
    found = list(islice(_AMOUNT.finditer(text), _MOST_NUMBERS))
    if not any(map(ANY_FIGURE.search, seen.outputs)):
        return found if len(found) <= _MOST_NUMBERS_UNSHOWN else []
    if not found or _only_copies(seen):
        return []
    if len(found) <= _FEW_NUMBERS:
        return found
    return [each for each in found if _stands_alone(text, each)][:_FEW_NUMBERS]


def _stands_alone(text: str, amount: re.Match[str]) -> bool:
    before, after = text[: amount.start()][-1:], text[amount.end("digits") :][:1]
    return before in " \t=,;|\"'([" and after not in ("/", ":", "-")


def _read_within(text: str, amount: re.Match[str], output: str) -> Iterator[Step]:
    """A unit or a scale after the digits is read with them. Leaving it out costs more."""
    digits, word = amount["digits"], (amount["word"] or "").strip()
    start, stop = amount.start(), amount.end("digits") + (amount["sign"] == "(")
    plain = bool(_WELL_GROUPED.fullmatch(digits))
    if not plain or digits.count(",") > 1:
        for part in re.finditer(r"\d+(?:\.\d+)?" if "," in digits else r"\d+", digits):
            at = amount.start("digits")
            yield read_as("", ".", PART_OF_A_NUMBER).on(at + part.start(), at + part.end())
    if not plain and not _COMMA_DECIMALS.fullmatch(digits):
        return
    point, units = "." if plain else ",", units_spelled(word) if word else ()
    if units and amount[0] == text.strip():
        return
    for own in units:
        if own.kind == COUNT:
            yield read_as("", point).on(*amount.span())
        for name, choice in units_to_read(amount[0], own, point, output):
            sure = CONVERTED_IN_A_TEXT if name != own.name else None
            yield read_as(name, point, choice, sure).on(*amount.span())
    if text[start:stop] != text.strip():
        yield read_as("", point, UNIT_LEFT_OUT if units else None).on(start, stop)


def _is_one_amount(text: str) -> bool:
    with suppress(Failure):
        return isinstance(quantity(text), Decimal) and "/" not in text and text.count(",") < 2
    return False


@forward(quantity)
def _among_other_text(seen: Seen[str]) -> Iterator[Step]:
    text = seen.values[0]
    if ANY_FIGURE.search(text) and not all(map(_is_one_amount, seen.values)):
        for amount in _amounts_within(seen):
            yield from _read_within(text, amount, seen.outputs[0])
