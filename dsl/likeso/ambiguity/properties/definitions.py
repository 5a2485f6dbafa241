"""What each of the five properties means.

A property gives the *traits* of a piece in one row. It holds if the piece has a trait in common in
all the examples, and a row breaks it if the piece has none of those traits there.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from likeso.networks.spelling import token_type

Traits: TypeAlias = set[Hashable]


class Copy(NamedTuple):
    """A piece in one row. Lengths and positions count grapheme clusters."""

    characters: Sequence[str]
    column: int
    start: int
    end: int
    is_repeated: bool
    """Whether the row holds its text more than once."""


def _length(copy: Copy) -> Traits:
    return {len(copy.characters)}


def _position(copy: Copy) -> Traits:
    return {("start", copy.column, copy.start), ("end", copy.column, copy.end)}


def _text(copy: Copy) -> Traits:
    return {"".join(copy.characters)}


def _token_type(copy: Copy) -> Traits:
    types: Traits = set(map(token_type, set(copy.characters)))
    return types if len(types) == 1 else set()


def _repeat(copy: Copy) -> Traits:
    return {True} if copy.is_repeated else set()


PROPERTIES: dict[str, Callable[[Copy], Traits]] = {
    "similar-length": _length,
    "exact-position": _position,
    "exact-match": _text,
    "similar-token-type": _token_type,
    "repeating-characters": _repeat,
}


def shared_traits(code: str, copies: Iterable[Copy]) -> Traits:
    """Given a piece in each example. Empty if the property does not hold."""
    traits = list(map(PROPERTIES[code], copies))
    return set.intersection(*traits) if traits else set()
