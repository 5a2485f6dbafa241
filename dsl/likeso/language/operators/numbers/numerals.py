"""Numbers in other notations than decimal digits: Roman, hexadecimal, words, fractions."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from ipaddress import IPv4Address
from string import ascii_uppercase
from typing import NamedTuple
from unicodedata import category

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import LONGEST_NUMBER
from likeso.language.operators.numbers.quantities import LONGEST_QUANTITY
from likeso.language.operators.numbers.words import (
    from_words,
    in_ordinal_words,
    in_words,
    ordinal_ending,
)
from likeso.language.operators.registry import operator

_ROMAN = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip
LARGEST_ROMAN = 3999
BASE_MARKS = {2: "0b", 8: "0o", 16: r"0x|#|U\+"}
# Decimals such as 0.333 are taken for a fraction with a denominator up to this, if one fits.
_LARGEST_RECURRING = 16


def _in_roman(whole: int) -> str:
    if not 0 < whole <= LARGEST_ROMAN:
        raise Failure(f"Roman numerals go from 1 to {LARGEST_ROMAN}")
    text = ""
    for letters, size in _ROMAN.items():
        count, whole = divmod(whole, size)
        text += letters * count
    return text


def _from_roman(text: str) -> int:
    whole = sum(_ROMAN[each] for each in regex.findall("C[MD]|X[CL]|I[XV]|[MDCLXVI]", text.upper()))
    if not whole or _in_roman(whole) != text.upper():
        raise Failure("it is not a Roman numeral")
    return whole


def _in_base(letter: str, whole: int) -> str:
    return format(whole, letter)


def _from_base(base: int, text: str) -> int:
    found = regex.fullmatch(rf"(?i)(-?)(?:{BASE_MARKS[base]})?([0-9a-f]+)", text)
    if not found or int(max(found[2].lower()), 16) >= base:
        raise Failure(f"it is not a number in base {base}")
    return int(found[1] + found[2], base)


def _in_letters(whole: int) -> str:
    if whole < 1:
        raise Failure("letters count from 1")
    text = ""
    while whole:
        whole, index = divmod(whole - 1, len(ascii_uppercase))
        text = ascii_uppercase[index] + text
    return text


def _from_letters(text: str) -> int:
    if not (text.isascii() and text.isalpha()):
        raise Failure("it is not letters from A to Z")
    whole = 0
    for letter in text.upper():
        whole = whole * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return whole


def _in_character(whole: int) -> str:
    if not 0 < whole <= 0x10FFFF or category(chr(whole)) == "Cs":
        raise Failure("no character has that code")
    return chr(whole)


def _from_character(text: str) -> int:
    if len(text) != 1:
        raise Failure("it is not one code point")
    return ord(text)


def _in_ordinal(whole: int) -> str:
    return f"{whole}{ordinal_ending(whole)}"


def _from_ordinal(text: str) -> int:
    if not text[:-2].isdecimal() or text[-2:].lower() != ordinal_ending(int(text[:-2])):
        raise Failure("it is not an ordinal")
    return int(text[:-2])


def _in_address(whole: int) -> str:
    try:
        return str(IPv4Address(whole))
    except ValueError:
        raise Failure("no IPv4 address has that number") from None


def _from_address(text: str) -> int:
    try:
        return int(IPv4Address(text))
    except ValueError:
        raise Failure("it is not an IPv4 address") from None


class Notation(NamedTuple):
    write: Callable[[int], str]
    read: Callable[[str], int]


NOTATIONS = {
    "binary": Notation(partial(_in_base, "b"), partial(_from_base, 2)),
    "octal": Notation(partial(_in_base, "o"), partial(_from_base, 8)),
    "hex": Notation(partial(_in_base, "X"), partial(_from_base, 16)),
    "roman": Notation(_in_roman, _from_roman),
    "ordinal": Notation(_in_ordinal, _from_ordinal),
    "words": Notation(in_words, from_words),
    "british words": Notation(partial(in_words, joiner=" and "), from_words),
    "ordinal words": Notation(in_ordinal_words, from_words),
    "letters": Notation(_in_letters, _from_letters),
    "character": Notation(_in_character, _from_character),
    "ipv4": Notation(_in_address, _from_address),
}


def notation_named(name: str) -> Notation:
    if name not in NOTATIONS:
        raise Failure(f"the notations are {', '.join(NOTATIONS)}")
    return NOTATIONS[name]


@operator("{text} read as {notation}", cost=1.0)
def numeral(text: str, notation: str) -> Decimal:
    """The whole number that a text stands for in a notation such as `"roman"` or `"hex"`."""
    if len(text) > LONGEST_QUANTITY:
        raise Failure("it is too long to be one number")
    return Decimal(notation_named(notation).read(text.strip() or text))


@operator("{value} written as {notation}", cost=1.0)
def format_numeral(value: Decimal, notation: str, width: int = 0) -> str:
    """A whole number in a notation such as `"roman"` or `"hex"`, with zeros up to `width`."""
    if value != int(value):
        raise Failure("it is not a whole number")
    if width > LONGEST_NUMBER:
        raise Failure(f"the width is over {LONGEST_NUMBER}")
    return notation_named(notation).write(int(value)).zfill(width)


@operator("{value} written as a fraction", cost=1.2)
def format_fraction(value: Decimal, joiner: str = "/") -> str:
    """The number as a fraction in lowest terms. Any joiner but `"/"` sets the whole part apart.

    Three or more decimals that a simple fraction rounds to, such as 0.333, are taken for it.
    """
    fraction = abs(Fraction(value))
    simple = fraction.limit_denominator(_LARGEST_RECURRING)
    places = len(f"{value:f}".partition(".")[2].rstrip("0"))
    if places > 2 and simple.denominator > 1 and abs(simple - fraction) * 2 * 10**places < 1:
        fraction = simple
    whole, rest = divmod(fraction, 1)
    text = f"{whole}{joiner}{rest}" if whole and rest and joiner != "/" else str(fraction)
    return "-" * (value < 0) + text
