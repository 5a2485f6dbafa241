"""The traits of texts and of other values. A trait is one value, or a set of them."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from likeso.ambiguity.differences.aspects import Plain, Trait
from likeso.language.characters import kinds
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.month_names import names

# A longer text is free text, or a record of many fields: only the marks in it are compared.
LONGEST_LAID_OUT = 80
# How far from a part its neighbour is looked for.
_NEAR = 24
# A part that stands in its text more often than this is looked for no further.
_MOST_PLACES = 8
_SHAPES_KEPT = 20_000

_PLAIN = frozenset("Aa9 ")
_SMALL_RUNS = re.compile(r"aa+")
_CAPITALS = re.compile(r"AA+")
_DIGITS = re.compile(r"99+")
_WHOLE_PART = re.compile(r"(?<![9.,])9++(?!,9)")
_LETTERS = re.compile(r"[Aa]{2,}|A")
_PHRASE = re.compile(r"a(?:[ '’\-]a)+")
_NUMBER = re.compile(r"9(?:[.,]9)+")
_LETTER = re.compile(r"[^\W\d]|[\u0300-\u036f]")
_WORD = re.compile(r"[^\W\d_]+")
# Outwards from a part: the gap up to its first mark, any further marks, and the word beyond.
_NEIGHBOUR = re.compile(r"(\s*(?:[^\w\s]|_)?)[\W_]{0,3}([^\W_]*)")
_ZEROS = {
    Plain("is zero"): re.compile(r"(?<![\d.,])0+(?:[.,]0+)?(?![.,]?\d)"),
    Plain("starts with 0"): re.compile(r"(?<![\d.,])0[.,]?\d"),
    Plain("ends in 0 after the point"): re.compile(r"\d[.,]\d?0(?!\d)"),
}
_AS_ONES = str.maketrans("23456789", "1" * 8)
MID_WORD = Plain("a letter or digit")
"""The edge of a part that is cut out of a word."""
CALENDAR_WORDS = frozenset(
    name.lower() for field in ("MMM", "MMMM", "EEE", "EEEE") for name in names(field, "en")
)
"""Any month is as good as another, and so is any day."""


class Looks(NamedTuple):
    """A text's look, from the coarsest to the finest."""

    marks: frozenset[str]
    characters: frozenset[str]
    """Which of capitals, other letters, digits and spaces it has."""
    gist: str
    """Any number of words count as one, and so does a number with its marks."""
    outline: str
    case: str
    width: str
    untidy: frozenset[str]


def look_of(text: str) -> str:
    """All that `looks` needs, so that texts with the same look are worked on once."""
    return kinds(text) if len(text) <= LONGEST_LAID_OUT else marks_of(text)


def marks_of(text: str) -> str:
    """A look that keeps only which marks and kinds of character there are."""
    return "\0" + "".join(sorted(set(kinds(text))))


def ends_of(text: str | None) -> str | None:
    """A look that keeps only whether there is a space at an end."""
    return ("a" if text == text.strip() else " a") if text else None


@lru_cache(maxsize=_SHAPES_KEPT)
def looks(look: str) -> Looks:
    if look.startswith("\0"):
        own = frozenset(look[1:])
        return Looks(own - _PLAIN, own & _PLAIN, "", "", "", "", frozenset())
    width = _SMALL_RUNS.sub("a", look)
    case = _DIGITS.sub("9", _CAPITALS.sub("AA", width))
    outline = _LETTERS.sub("a", case)
    gist = _NUMBER.sub("9", _PHRASE.sub("a", outline))
    own, flaws = frozenset(case), frozenset(_untidiness(outline))
    return Looks(own - _PLAIN, own & _PLAIN, gist, outline, case, width, flaws)


def untidy(look: str) -> frozenset[str]:
    return looks(look).untidy


def _untidiness(text: str) -> Iterator[str]:
    if text[:1].isspace() or text[-1:].isspace():
        yield Plain("a space at an end")
    if "  " in text:
        yield Plain("two spaces in a row")
    if text.rstrip().endswith((",", ";", ":", "-", "/")) or text.startswith((",", ";", ":")):
        yield Plain("a separator at an end")
    if text.count('"') % 2 or any(text.count(a) != text.count(b) for a, b in ("()", "[]", "<>")):
        yield Plain("half of a pair of brackets or quotes")


def has_accents(text: str) -> bool:
    """Or letters of another alphabet."""
    return not text.isascii() and not "".join(_LETTER.findall(text)).isascii()


def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def fewest_digits(look: str) -> int:
    """In the whole part of any of its numbers."""
    return min(map(len, _WHOLE_PART.findall(look)), default=0)


def zeros_of(text: str) -> str:
    return text.translate(_AS_ONES)


@lru_cache(maxsize=_SHAPES_KEPT)
def zeros(text: str) -> frozenset[str]:
    """Where zeros stand in its numbers: they are what formats pad, drop and keep."""
    return frozenset(name for name, found in _ZEROS.items() if "0" in text and found.search(text))


class Side(NamedTuple):
    """What stands on one side of a part: the nearest spaces and mark, and the next word."""

    gap: str
    word: str

    def __str__(self) -> str:
        return self.word


def encloses(before: str, after: str) -> bool:
    """Whether these edges open and close a pair of quotes or brackets."""
    return before[-1:] + after[:1] in ('""', "''", "()", "[]", "<>", "{}", "><")


def edge(side: Side) -> str:
    if side.gap:
        return side.gap
    return MID_WORD if side.word else Plain("nothing")


def neighbour(side: Side) -> Hashable:
    return looks(kinds(side.word)).case


def label(side: Side) -> Hashable:
    word = side.word.lower()
    if word and not word.strip("0"):
        return Plain("zero")
    if not word.isalpha():
        return Plain("a number" if word else "no word")
    return Plain("a month or day") if word in CALENDAR_WORDS else word


def sides(text: str, part: str, usual: set[tuple[str, str]]) -> tuple[Side, Side] | None:
    """What stands before and after a part of a text; `None` if it is not there.

    A part that is there twice is taken to be where it has `usual` edges, or else clean ones.
    """
    found: list[tuple[Side, Side]] = []
    at = text.find(part) if part else -1
    while at >= 0 and len(found) < _MOST_PLACES:
        before = _NEIGHBOUR.match(text[max(at - _NEAR, 0) : at][::-1])
        after = _NEIGHBOUR.match(text, at + len(part))
        assert before and after  # The pattern matches the empty text too.
        pair = Side(before[1][::-1], before[2][::-1]), Side(after[1], after[2])
        if (edge(pair[0]), edge(pair[1])) in usual:
            return pair
        found.append(pair)
        at = text.find(part, at + 1)
    return max(found, key=lambda pair: sum(bool(s.gap or not s.word) for s in pair), default=None)


def _sign(value: Decimal | timedelta) -> Hashable:
    return Plain("zero" if not value else "positive" if abs(value) == value else "negative")


def _size(value: Decimal | timedelta) -> Hashable:
    if isinstance(value, timedelta):
        return sum(abs(value.total_seconds()) >= unit for unit in (60, 3600, 86_400))
    return max(value.adjusted(), -1), value == value.to_integral_value()


def _clock(value: Moment) -> frozenset[str]:
    when = value.when
    hour = {0: "the hour after midnight", 12: "the hour after noon"}.get(when.hour)
    found = [hour or ("a morning hour" if when.hour < 12 else "an afternoon hour")]
    if "d" in value.known and when.day != when.month:
        found.append("a day that could be a month" if when.day <= 12 else "a day after the 12th")
    return frozenset(map(Plain, found))


def _items(value: Sequence[str]) -> frozenset[str]:
    found = [("no item", "one item", "two items", "three items or more")[min(len(value), 3)]]
    if len(set(value)) < len(value):
        found.append("an item twice")
    if not all(value):
        found.append("an empty item")
    if None not in value and list(value) != sorted(value):
        found.append("items out of order")
    return frozenset(map(Plain, found))


def of_value(value: object) -> dict[Trait, Callable[[Any], Hashable]]:
    """The traits that values of this one's type have."""
    if isinstance(value, Decimal | timedelta):
        return {Trait.SIGN: _sign, Trait.SIZE: _size}
    if isinstance(value, Moment):
        return {Trait.CLOCK: _clock}
    return {Trait.ITEMS: _items} if isinstance(value, list) else {}
