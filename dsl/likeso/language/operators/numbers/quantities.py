"""Reads a number with all that is written round it, and passes over nothing."""

from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.numbers.conversion import converted
from likeso.language.operators.numbers.exact import EXACT, bounded, plain_number, quotient
from likeso.language.operators.numbers.reading import DIGIT_RUN, read_digits
from likeso.language.operators.numbers.signs import MINUS_MARKS, is_currency, without_unseen_marks
from likeso.language.operators.numbers.units import (
    COUNT,
    Unit,
    unit_key,
    unit_named,
    unit_of_kind,
    units_of,
)
from likeso.language.operators.numbers.words import ordinal_ending
from likeso.language.operators.registry import operator

LONGEST_QUANTITY = 200

_PLAIN_NUMBER = lazy_regex(r"-?[0-9]{1,50}(?:\.[0-9]{1,49})?")
_USUAL_AMOUNT = lazy_regex(
    r"([^\d.,]{0,20})((?:[0-9]{1,30}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9})(?:\.[0-9]{1,30})?)(\D{0,40})"
)
# It is not whole, so no ordinal ending or fraction can go with it.
_SAMPLE = Decimal("1.5")
_FIGURE = lazy_regex(
    r"(?:(?P<whole>\d+)[ \u00a0-])?(?P<fraction>\d{1,9}[/⁄][1-9]\d{0,8})(?![\d/])"
    r"|(?:(?P<whole>\d+) ?)?(?P<fraction>[¼-¾⅐-⅞])"
    rf"|(?P<digits>{DIGIT_RUN.pattern})"
    r"(?: ?[x×*·] ?10(?:\^(?P<power>[-+−]?\d\d?)|(?P<power>⁻?[⁰¹²³⁴-⁹]{1,2}))|[.,][-–](?!\d)|\.$)?"
)
_POWER_OF_UNIT = lazy_regex(r"(?:(?<=m)\^?|(?<=ft|in|yd|mi)\^)([23])(?![\d.,])")
_SIGN_IN_FRONT = lazy_regex(rf"[{MINUS_MARKS}+＋]")
_SIGN_BEHIND = lazy_regex(rf"[{MINUS_MARKS}](?!\p{{L}})")
# With no currency to say otherwise, these are metres, millimetres and tonnes, not scales.
_NO_SCALE = lazy_regex(r"[^\p{Sc}\p{L}]*\d(?:\s+m|\s*mm|\s*t)\s*")
_BRACKETED = lazy_regex(r"([^()\d]*)\(([^()]*\d[^()]*)\)([^()\d]*)")
_COMPASS = lazy_regex(r"^\s*([NSEW])(?!\p{L})|(?<!\p{L})([NSEW])\s*$")
# The unit that a last number is in where it names none, as in 5'11.
_NEXT_UNIT = {"ft": "in", "st": "lb", "lb": "oz", "°": "arcmin", "arcmin": "arcsec"}


class Figures(NamedTuple):
    """A text cut at its numbers, with its sign taken out."""

    negative: bool
    before: str
    terms: list[tuple[Decimal, str]]
    """Each number, with the words after it."""


def _figure_value(figure: regex.Match[str], point: str) -> Decimal:
    if figure["fraction"]:
        above, below = map(Decimal, regex.split("[/⁄]", normalize("NFKC", figure["fraction"])))
        if figure["whole"] and above >= below:
            raise Failure("it holds several numbers")
        return quotient(EXACT.fma(Decimal(figure["whole"] or 0), below, above), below)
    value = read_digits(figure["digits"], point)
    if figure["power"]:
        return value.scaleb(int(normalize("NFKC", figure["power"]).replace("−", "-")), EXACT)
    return value


def figures(text: str, point: str) -> Figures:
    if len(text) > LONGEST_QUANTITY:
        raise Failure("it is too long to be one number")
    text, signs = without_unseen_marks(text).strip(), []
    if "(" in text and (bracketed := _BRACKETED.fullmatch(text)):
        text, signs = " ".join(bracketed.groups()), ["-"]
    text = _POWER_OF_UNIT.sub(lambda power: "²" if power[1] == "2" else "³", text)
    found = list(_FIGURE.finditer(text))
    if not found:
        raise Failure("it holds no number")
    before, after = text[: found[0].start()], text[found[-1].end() :]
    signs += _SIGN_IN_FRONT.findall(before) + _SIGN_BEHIND.findall(after)
    if signs[1:]:
        raise Failure("its sign is unclear")
    between = [text[left.end() : right.start()] for left, right in pairwise(found)]
    words = [word.strip() for word in (*between, _SIGN_BEHIND.sub(" ", after))]
    values = [_figure_value(figure, point) for figure in found]
    negative = any(sign in MINUS_MARKS for sign in signs)
    return Figures(
        negative, _SIGN_IN_FRONT.sub(" ", before).strip(), list(zip(values, words, strict=True))
    )


def _not_understood(words: str, unit: str) -> Failure:
    wanted = f'"{unit}"' if unit else "a plain number"
    return Failure(f"it has {'a unit or word' if words else 'no unit'} where {wanted} is expected")


def scale_and_label(words: str) -> tuple[Unit | None, str]:
    """What follows a number, as a scale such as `K` or `million`, and whatever else it says."""
    first = regex.match(r"[\p{L}%％‰]*\.?", words)
    for spelling in (words, first[0] if first else ""):
        if spelling and (scale := unit_of_kind(spelling, COUNT)):
            return scale, words[len(spelling) :].strip()
    return None, words


def _count(read: Figures, unit: str, target: Unit | None) -> Decimal:
    """A number of things or of money. Without a target, `unit` is the word for them."""
    [(value, words), *more] = read.terms
    if more:
        raise Failure("it holds several numbers")
    if value == int(value) and words.lower() == ordinal_ending(int(value)):
        words = ""
    scale, label = scale_and_label(words)
    before = read.before
    if before == "%" and not scale:
        scale, before = unit_named(before), ""
    for word in filter(None, (before, label)):
        named = not target and unit_key(word) == unit_key(unit)
        if not named and (is_currency(unit) or not is_currency(word)):
            raise _not_understood(word, unit)
    one = units_of(COUNT)[0]
    target = target or one
    if value and target.size < 1 and (scale or one).size >= 1:
        raise _not_understood(words, unit)
    return converted(value, scale or one, target)


def _measure(read: Figures, unit: str, target: Unit) -> Decimal:
    """The sum of terms such as `5 ft` and `11 in`, each in a smaller unit than the last."""
    if read.before:
        raise _not_understood(read.before, unit)
    so_far, last = Decimal(0), None
    for value, words in read.terms:
        words = words.rstrip(",") or (_NEXT_UNIT.get(last.name, "") if last else "")
        source = unit_of_kind(words, target.kind)
        if source is None:
            scale, rest = scale_and_label(words)
            source = unit_of_kind(rest, target.kind) if scale and scale.size > 1 else None
            if scale is None or source is None:
                raise _not_understood(words, unit)
            value = EXACT.multiply(value, int(scale.size))
        if last and (source.size >= last.size or target.kind == "temperature"):
            raise Failure("it holds several numbers")
        so_far = EXACT.add(converted(so_far, last, source), value) if last else value
        last = source
    assert last is not None
    return converted(so_far.copy_negate() if read.negative else so_far, last, target)


def _read_quantity(text: str, unit: str, point: str) -> Decimal:
    target = unit_named(unit)
    if target and target.kind == "angle" and (compass := _COMPASS.search(text)):
        sign = "-" if compass[0].strip() in "SW" else "+"
        text = sign + text[: compass.start()] + text[compass.end() :]
        text += "°" * bool(regex.fullmatch(r"[-+][\d.,\s]+", text))
    read = figures(text, point)
    if target and target.kind != COUNT:
        return bounded(_measure(read, unit, target))
    if _NO_SCALE.fullmatch(text):
        raise _not_understood(text, unit)
    value = bounded(_count(read, unit, target))
    return value.copy_negate() if read.negative else value


@lru_cache(maxsize=1024)
def _factor_of(before: str, after: str, unit: str) -> Decimal | None:
    """What the text round a number multiplies it by, if that is a sign and a power of ten.

    A column has few such texts, so each is read only once, round a sample number.
    """
    target = unit_named(unit)
    if target and target.kind == "temperature":
        return None
    try:
        factor = quotient(_read_quantity(f"{before}{_SAMPLE}{after}", unit, "."), _SAMPLE)
    except Failure:
        return None
    return plain_number(factor) if factor.normalize(EXACT).as_tuple().digits == (1,) else None


@operator("the quantity in {text}", cost=0.9)
def quantity(text: str, unit: str = "", point: str = ".") -> Decimal:
    """The text as a number of `unit`s, with its sign, its scale and its own unit all read.

    Without a unit, a currency and a scale such as `K`, `bn` or `%` may stand with the number. Any
    word that it cannot account for makes it fail.
    """
    if not unit and point == "." and _PLAIN_NUMBER.fullmatch(text):
        return Decimal(text)
    usual = _USUAL_AMOUNT.fullmatch(text) if point == "." else None
    if usual and (factor := _factor_of(usual[1], usual[3], unit)):
        return EXACT.multiply(Decimal(usual[2].replace(",", "")), factor)
    return _read_quantity(text, unit, point)
