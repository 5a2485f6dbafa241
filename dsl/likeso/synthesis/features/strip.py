"""All the texts of a search laid end to end, so that every value is a span of one array.

A question about a span is then a difference of running totals, and can be put to every piece on
every row at once.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from likeso.language.characters import kinds
from likeso.synthesis.terms.steps import NOWHERE
from likeso.synthesis.terms.term import Term

Array = NDArray[Any]

EDGE, LOWER, UPPER, DIGIT, SPACE, OTHER = range(6)
_MARKS = (",", ".", "-", "/\\", ":", "([{<", ")]}>", "_", "@#", "\"'", ";|\t\n")
OPENING, CLOSING = OTHER + 6, OTHER + 7
KINDS = OTHER + 1 + len(_MARKS)

_KIND_OF = np.full(256, OTHER, np.int8)
_KIND_OF[list(b"\0aA9 ")] = EDGE, LOWER, UPPER, DIGIT, SPACE
for _index, _group in enumerate(_MARKS):
    _KIND_OF[list(_group.encode())] = OTHER + 1 + _index
ONE_HOT = np.eye(KINDS, dtype=np.int16)
# Sums of these tell collections of kinds apart. Capitals count as letters, and edges as nothing.
_HASHES = np.arange(KINDS) ** 5 % 9973 + 1
_HASHES[[EDGE, UPPER]] = 0
_GAP = "\0\0\0"
_FAR = 10**9


def kinds_of(text: str) -> Array:
    return _KIND_OF[np.frombuffer(kinds(text).encode("latin-1", "replace"), np.uint8)]


def _totals(values: Array) -> Array:
    return np.concatenate(([0], np.cumsum(values)))


class Spans(NamedTuple):
    """[pieces, rows] each: offsets in a strip."""

    start: Array
    stop: Array
    low: Array
    """Where the text that holds the span starts."""
    high: Array
    valid: Array
    """Whether there is a value."""


class Strip:
    """Each attribute has an entry for each character; a total counts what comes before it."""

    def __init__(self, text: str) -> None:
        self.kind = kind = kinds_of(text)
        run_kind = np.where(kind == UPPER, LOWER, kind)
        self.opens = np.ones(len(kind), bool)
        """Whether a token starts: a run of letters, a run of digits, or any other character."""
        self.opens[1:] = (run_kind[1:] != run_kind[:-1]) | (kind[1:] > DIGIT)
        self.tokens = _totals(self.opens)
        self.outline = _totals(_HASHES[run_kind] * self.opens)
        self.marks = _totals(_HASHES[kind] * (kind > SPACE))
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
        self.content = _totals(codes * codes % 1009 * codes)

        # Tokens of each kind; but letters one by one under `EDGE` if small, under `UPPER` if not.
        counted = ONE_HOT[kind] * (self.opens | (kind == UPPER))[:, None]
        counted[:, EDGE] = kind == LOWER
        counted[:, LOWER] = self.opens & (run_kind == LOWER)
        self.counts = np.zeros((len(kind) + 1, KINDS), np.int16)
        np.cumsum(counted, axis=0, out=self.counts[1:])

        index, solid = np.arange(len(kind)), kind <= DIGIT
        self.previous = np.maximum.accumulate(np.where(solid, index, 0))
        """The nearest letter, digit or edge, here or before."""
        self.following = np.minimum.accumulate(np.where(solid, index, index[-1])[::-1])[::-1]
        heads, token = np.flatnonzero(self.opens), self.tokens[1:] - 1
        self.word = np.diff(self.content[heads], append=self.content[-1])[token]
        """A hash of the token that holds the character."""
        self.word_length = np.diff(heads, append=len(kind))[token]


def lay_out(terms: Sequence[Term], rows: int) -> tuple[Strip, Spans]:
    """The terms' values on the first rows. One that is no selected part is a text of its own."""
    wholes = [(term.whole or term).values for term in terms]
    blocks = {id(values): values[:rows] for values in wholes}
    texts = [text or "" for block in blocks.values() for text in block]
    lengths = (len(text) + len(_GAP) for text in texts)
    bounds = np.fromiter(accumulate(lengths, initial=len(_GAP)), np.int64)
    first = {key: index * rows for index, key in enumerate(blocks)}
    cells = np.array([first[id(values)] for values in wholes])[:, None] + np.arange(rows)
    low, high = bounds[cells], bounds[cells + 1] - len(_GAP)
    starts = np.array([term.starts[:rows] or _starts(term, rows) for term in terms])
    stops = np.array([term.stops[:rows] or [_FAR] * rows for term in terms])
    valid = starts >= 0
    spans = Spans(low + starts * valid, np.minimum(low + stops * valid, high), low, high, valid)
    return Strip(_GAP + _GAP.join(texts) + _GAP), spans


def _starts(term: Term, rows: int) -> list[int]:
    return [NOWHERE if value is None else 0 for value in term.values[:rows]]
