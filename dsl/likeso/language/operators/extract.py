"""Operators that take parts out of a text."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from likeso.language.operators.failure import Failure
from likeso.language.operators.patterns import Pattern, boundaries, is_simple
from likeso.language.operators.registry import operator

Anchor: TypeAlias = Callable[[str], int]
"""Finds an offset in a text. `end` is `len`."""
Position: TypeAlias = int | Anchor

Item = TypeVar("Item")


def nth(items: list[Item], n: int, what: str) -> Item:
    try:
        return items[n]
    except IndexError:
        raise Failure(f"there is no {what} {n}") from None


def offset(text: str, position: Position) -> int:
    if not isinstance(position, int):
        return position(text)
    offsets = range(len(text) + 1) if is_simple(text) else boundaries(text)
    if not -len(offsets) < position < len(offsets):
        raise Failure(f"the text is too short for position {position}")
    return offsets[position if position >= 0 else position - 1]


def substring_span(text: str, start: Position, stop: Position) -> tuple[int, int]:
    first, last = offset(text, start), offset(text, stop)
    if first > last:
        raise Failure("the part would end before it starts")
    return first, last


def split_span(text: str, pattern: Pattern, n: int) -> tuple[int, int]:
    return nth(pattern.gaps(text), n, "field")


def match_span(text: str, pattern: Pattern, n: int) -> tuple[int, int]:
    return (n == 0 and pattern.first(text)) or nth(pattern.spans(text), n, "match")


def fields_span(text: str, pattern: Pattern, first: int, last: int) -> tuple[int, int]:
    gaps = pattern.gaps(text)
    start, stop = nth(gaps, first, "field"), nth(gaps, last, "field")
    if start > stop:
        raise Failure("the last field comes before the first")
    return start[0], stop[1]


@operator("{text} from {start} to {stop}")
def substring(text: str, start: Position, stop: Position) -> str:
    """The text from one position up to, and not including, another."""
    first, last = substring_span(text, start, stop)
    return text[first:last]


@operator("the start of the {n:nth} {pattern}")
def before(pattern: Pattern, n: int) -> Anchor:
    """The position where the n-th match starts."""
    return lambda text: match_span(text, pattern, n)[0]


@operator("the end of the {n:nth} {pattern}")
def after(pattern: Pattern, n: int) -> Anchor:
    """The position where the n-th match ends."""
    return lambda text: match_span(text, pattern, n)[1]


@operator("the fields of {text} between each {pattern}")
def parts(text: str, pattern: Pattern) -> list[str]:
    """The list of all fields between matches."""
    if pattern.literal and is_simple(text):
        return text.split(pattern.literal)
    if pattern.is_plain and is_simple(text):
        return pattern.compiled.split(text, 0, None, pattern.timeout)
    return [text[start:stop] for start, stop in pattern.gaps(text)]


@operator("every {pattern} in {text}")
def matches(text: str, pattern: Pattern) -> list[str]:
    """The list of all matches."""
    if pattern.is_plain and is_simple(text):
        return pattern.compiled.findall(text, None, None, False, None, pattern.timeout)
    return [text[start:stop] for start, stop in pattern.spans(text)]


@operator("the {n:nth} field of {text}, split at each {pattern}")
def split(text: str, pattern: Pattern, n: int) -> str:
    """The n-th field between matches. A text without a match is one field."""
    return nth(parts(text, pattern), n, "field")


@operator("the {n:nth} {pattern} in {text}")
def match(text: str, pattern: Pattern, n: int) -> str:
    """The n-th match."""
    if n == 0 and len(text) <= pattern.safe_length and is_simple(text):
        found = pattern.compiled.search(text, None, None, False)
        if found:
            return found[0]
    return nth(matches(text, pattern), n, "match")


@operator("the {first:nth} to the {last:nth} field of {text}, split at each {pattern}")
def fields(text: str, pattern: Pattern, first: int, last: int) -> str:
    """The fields from `first` to `last`, both included, with the delimiters between them."""
    start, stop = fields_span(text, pattern, first, last)
    return text[start:stop]
