"""Picks rows to stand for a large table, so that what is worked out for each stays affordable."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from likeso.language.characters import kinds
from likeso.language.tree import Row, Value
from likeso.synthesis.shapes import shape

# Up to this many rows, each stands for itself.
MOST_ALONE = 1_000
# Of a larger table this many, evenly spread, do so too: some doubts turn on values, not on looks.
SPREAD = 400
# Where more looks than this are left, as in free text, a coarser look is used.
MOST_LOOKS = 1_500
# In the coarsest look, a mark is counted up to this many times.
_MOST_COUNTED = 3


def _marks(text: str) -> Hashable:
    return frozenset((mark, min(text.count(mark), _MOST_COUNTED)) for mark in set(text))


def alike(texts: Sequence[str], apart: Sequence[Hashable] | None = None) -> list[list[int]]:
    """The texts' indices, in groups that look alike. The first of each stands for the rest.

    Two texts are never in one group if their entries in `apart` differ.
    """
    if len(texts) <= MOST_ALONE:
        return [[index] for index in range(len(texts))]
    groups: dict[tuple[Hashable, Hashable], list[int]] = {}
    others = zip(map(str.isascii, texts), apart or [None] * len(texts), strict=True)
    for index, key in enumerate(zip(map(kinds, texts), others, strict=True)):
        groups.setdefault(key, []).append(index)
    for coarser in shape, _marks:
        if len(groups) > MOST_LOOKS:
            finer, groups = groups, {}
            for (look, other), own in finer.items():
                groups.setdefault((coarser(str(look)), other), []).extend(own)
    spread = set(range(0, len(texts), len(texts) // SPREAD))
    rests = ([index for index in own if index not in spread] for own in groups.values())
    return sorted([*([index] for index in spread), *filter(None, rests)], key=lambda own: own[0])


def joined(columns: Iterable[Iterable[Value]]) -> list[str]:
    """Each row of some columns as one text."""
    filled = [["\0" if cell is None else cell for cell in column] for column in columns]
    return list(map("\x1f".join, zip(*filled, strict=True)))


def representatives(rows: Counter[Row]) -> Counter[Row]:
    """A row of each look, with the number of rows that it stands for."""
    listed, counts = list(rows), list(rows.values())
    groups = alike(joined(zip(*listed, strict=True)))
    return Counter({listed[own[0]]: sum(map(counts.__getitem__, own)) for own in groups})
