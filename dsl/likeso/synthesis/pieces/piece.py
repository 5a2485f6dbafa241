"""One way to write a part of the output, with what it does on every row."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from likeso.language.operators import Failure
from likeso.language.tree import Expr, Value
from likeso.synthesis.prior import Prior

NOWHERE = -1
Offsets = tuple[int, ...]
Out = TypeVar("Out")


@dataclass(slots=True, eq=False)
class Piece:
    """On each row its value is a span of a text; the span starts `NOWHERE` for no value."""

    prior: Prior
    spell: Callable[[], Expr]
    texts: Sequence[str]
    starts: Offsets
    stops: Offsets
    case: Callable[[str], str] | None = None

    def values(self, count: int | None = None) -> list[Value]:
        """Its values on the first rows, or on all."""
        spans = zip(self.texts[:count], self.starts, self.stops, strict=False)
        found = [None if start < 0 else text[start:stop] for text, start, stop in spans]
        return each(self.case, found) if self.case else found

    def absorb(self, prior: Prior, spell: Callable[[], Expr]) -> None:
        """Takes in another spelling of the same behaviour, and keeps the cheaper."""
        if prior.cost < self.prior.cost:
            self.spell = spell
        self.prior = Prior(min(prior.cost, self.prior.cost), prior.tags | self.prior.tags)


def computed(prior: Prior, spell: Callable[[], Expr], values: Sequence[Value]) -> Piece:
    texts = [value or "" for value in values]
    starts = tuple([NOWHERE if value is None else 0 for value in values])
    return Piece(prior, spell, texts, starts, tuple(map(len, texts)))


def merged(pieces: Iterable[Piece]) -> list[Piece]:
    """One computed piece for each behaviour."""
    kept: dict[object, Piece] = {}
    for piece in pieces:
        if (first := kept.setdefault((*piece.texts, piece.starts), piece)) is not piece:
            first.absorb(piece.prior, piece.spell)
    return list(kept.values())


def each(function: Callable[..., Out], values: Iterable[Any], *rest: Any) -> list[Out | None]:
    """An operator applied to a vector."""
    results: list[Out | None] = []
    for value in values:
        try:
            results.append(None if value is None else function(value, *rest))
        except Failure:
            results.append(None)
    return results


def appear(values: Iterable[Value], outputs: Sequence[str]) -> bool:
    """Whether the value on each example is somewhere in that example's output."""
    return all(v is not None and v in output for v, output in zip(values, outputs, strict=False))
