"""The shape of a text: what is left when only the kind of each character is kept."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from itertools import chain, islice, zip_longest

from likeso.language.characters import kinds
from likeso.language.tree import Row

_LETTERS = re.compile(r"[Aa]{2,}|A")


def shape(text: str) -> str:
    """`Room 12b` is `Aa 9a`."""
    found = kinds(text)
    for pair in "aa", "99", "AA":  # A regex takes several times as long.
        while pair in found:
            found = found.replace(pair * 2, pair[0]).replace(pair, pair[0])
    return found


def outline(text: str) -> str:
    """`Room 12b` is `a 9a`."""
    return _LETTERS.sub("a", shape(text))


def row_text(row: Row) -> str:
    """Its cells as one text, in which no run reaches from one cell to the next."""
    return "\0".join([cell or "" for cell in row])


def row_shape(row: Row, of: Callable[[str], str] = shape) -> tuple[str | None, ...]:
    return tuple([cell and of(cell) for cell in row])


def likeness(one: Row, other: Row) -> float:
    """From 0 to 1: how many pairs of neighbouring kinds the two rows share."""
    first, second = _pairs(one), _pairs(other)
    return len(first & second) / len(first | second)


def _pairs(row: Row) -> set[tuple[int, str, int]]:
    found = set()
    for column, cell in enumerate(row):
        text, seen = f"^{shape(cell or '')}$", dict[str, int]()
        for at in range(len(text) - 1):
            pair = text[at : at + 2]
            seen[pair] = seen.get(pair, 0) + 1
            found.add((column, pair, seen[pair]))
    return found


def varied(rows: Sequence[Row], count: int) -> list[Row]:
    """That many rows, with as many shapes among them as can be."""
    if len(rows) <= count:
        return list(rows)
    by_kinds = defaultdict[str, list[Row]](list)
    for row in rows:
        by_kinds[kinds(row_text(row))].append(row)
    by_shape = defaultdict[str, list[list[Row]]](list)
    for look, alike in by_kinds.items():
        by_shape[shape(look)].append(alike)
    largest = nlargest(count, by_shape.values(), key=lambda group: sum(map(len, group)))
    return list(islice(_take_turns(map(_take_turns, largest)), count))


def _take_turns(groups: Iterable[Iterable[Row]]) -> Iterable[Row]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))
