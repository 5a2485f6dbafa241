"""The shape of a text: what is left when only the kind of each character is kept."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice, zip_longest

from likeso.language.characters import kinds
from likeso.language.tree import Row

_REPEATS = re.compile(r"(?<=A)A+|(?<=a)a+|(?<=9)9+")
_LETTERS = re.compile(r"[Aa]{2,}|A")


def shape(text: str) -> str:
    """`Room 12b` is `Aa 9a`."""
    return _REPEATS.sub("", kinds(text))


def outline(text: str) -> str:
    """`Room 12b` is `a 9a`."""
    return _LETTERS.sub("a", shape(text))


def row_text(row: Row) -> str:
    """Its cells as one text, in which no run reaches from one cell to the next."""
    return "\0".join(cell or "" for cell in row)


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
    groups: dict[object, dict[object, list[Row]]] = {}
    by_kinds: dict[object, list[Row]] = {}
    for row in rows:
        by_kinds.setdefault(row_shape(row, kinds), []).append(row)
    for key, alike in by_kinds.items():
        groups.setdefault(row_shape(alike[0]), {})[key] = alike
    ordered = sorted(groups.values(), key=lambda group: -sum(map(len, group.values())))
    return list(islice(_take_turns(_take_turns(group.values()) for group in ordered), count))


def _take_turns(groups: Iterable[Iterable[Row]]) -> Iterable[Row]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))
