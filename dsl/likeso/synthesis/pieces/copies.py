"""Pieces that copy a span of a source, perhaps trimmed, padded or in another case."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import gt
from typing import NamedTuple

from likeso.language.operators import OPERATORS
from likeso.language.tree import Expr, call
from likeso.synthesis.pieces.piece import NOWHERE, Offsets, Piece, appear, computed, each
from likeso.synthesis.pieces.selections import Selection, plain_fields, selections
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.prior import prior

MOST_PADDED = 4

_CASES = ("upper", "lower", "title", "capitalize", "swap_case")
FILLER = re.compile(r"([0 *.#_-])\1*")
"""A run of a character that people pad with."""


def cases(taken: str, wanted: str, examples: int) -> list[str]:
    """The changes of case that make one text the other; the empty name is no change."""
    if taken == wanted and examples == 1:
        return [""]
    found = [name for name in _CASES if OPERATORS[name].function(taken) == wanted]
    if examples == 1 and found[:1] in (["upper"], ["lower"]):
        return found[:1]
    return [""] * (taken == wanted) + found


def copies(
    source: Source, start: int, stop: int, wanted: str, breadth: int, thorough: bool
) -> list[Piece]:
    """The most promising pieces that turn a span of the lead into the wanted text."""
    outputs = source.problem.outputs
    spelled = _distinct(_selections(source, start, stop, breadth, thorough), source)
    kept: list[Piece] = []
    shown: dict[object, str] = {}
    for name in cases(source.lead[start:stop], wanted, len(outputs)):
        change = OPERATORS[name].function if name else None
        base = source.prior.plus(prior("copy", name))
        for piece in spelled:
            values = _on_examples(piece, change, outputs)
            # A change of case is offered only where the examples tell it from a simpler one.
            if values is not None and shown.setdefault(values, name) in (name, "title"):
                spell = partial(_wrap, name, piece.spell) if name else piece.spell
                cost = base.plus(piece.prior)
                kept.append(Piece(cost, spell, piece.texts, piece.starts, piece.stops, change))
    if len(kept) <= 4 * breadth:
        return kept
    ranked = sorted(
        kept,
        key=lambda p: p.prior.cost + (source.surprise(p.starts) + source.surprise(p.stops)) * 0.75,
    )
    return ranked[: 4 * breadth]


def _wrap(operator: str, spell: Callable[[], Expr], *rest: str | int) -> Expr:
    return call(operator, spell(), *rest)


def _distinct(found: Iterable[Selection], source: Source) -> list[Piece]:
    """One piece for each behaviour, if it has a value on every example."""
    shown = len(source.problem.examples)
    kept: dict[tuple[Offsets, Offsets], Piece] = {}
    for starts, stops, cost, spell in found:
        if NOWHERE in starts[:shown]:
            continue
        if NOWHERE in starts or any(map(gt, starts, stops)):
            starts = tuple([a if a <= b else NOWHERE for a, b in zip(starts, stops, strict=True)])
            stops = tuple([b if a >= 0 else NOWHERE for a, b in zip(starts, stops, strict=True)])
        if old := kept.get((starts, stops)):
            old.absorb(cost, spell)
        else:
            kept[starts, stops] = Piece(cost, spell, source.texts, starts, stops)
    return list(kept.values())


def _on_examples(
    piece: Piece, change: Callable[[str], str] | None, outputs: Sequence[str]
) -> tuple[str, ...] | None:
    """The values on the examples after the lead, if each is in its output."""
    values = []
    for row in range(1, len(outputs)):
        value = piece.texts[row][piece.starts[row] : piece.stops[row]]
        if piece.starts[row] < 0 or (change and value.casefold() not in outputs[row].casefold()):
            return None
        values.append(change(value) if change else value)
        if values[-1] not in outputs[row]:
            return None
    return tuple(values)


def _selections(
    source: Source, start: int, stop: int, breadth: int, thorough: bool
) -> Iterator[Selection]:
    """The selections of a span, and those that give it once they are trimmed."""
    lead = source.lead
    found = list(selections(source, start, stop, breadth, thorough))
    yield from found
    if not thorough or lead[start].isspace() or lead[stop - 1].isspace():
        return
    wider = len(lead[:start].rstrip()), len(lead) - len(lead[stop:].lstrip())
    if wider != (start, stop):
        yield from (_trimmed(source, each) for each in plain_fields(source, *wider))
    if source.is_untidy:
        for selection in sorted(found, key=lambda each: each.prior.cost)[: 2 * breadth]:
            if (trimmed := _trimmed(source, selection))[:2] != selection[:2]:
                yield trimmed


def _trimmed(source: Source, selection: Selection) -> Selection:
    starts, stops = [], []
    for whole, start, stop in zip(source.texts, selection.starts, selection.stops, strict=True):
        if 0 <= start < stop:
            start = stop - len(whole[start:stop].lstrip())
            stop = start + len(whole[start:stop].rstrip())
        starts.append(start)
        stops.append(stop)
    cost = selection.prior.plus(prior("trim"))
    return Selection(tuple(starts), tuple(stops), cost, partial(_wrap, "trim", selection.spell))


class Padding(NamedTuple):
    start: int
    stop: int
    operator: str
    fill: str


def paddings(output: str, start: int, stop: int) -> Iterator[Padding]:
    """A span of an output, with the filler that stands on one side of it."""
    left, right = output[start - 1 : start], output[stop : stop + 1]
    if FILLER.match(left):
        first = len(output[:start].rstrip(left))
        if start - first > 1 or left == "0" or not first:
            yield Padding(first, stop, "pad_left", left)
    if FILLER.match(right):
        last = len(output) - len(output[stop:].lstrip(right))
        if last - stop > 1 or right == "0":
            yield Padding(start, last, "pad_right", right)


def padded(pieces: list[Piece], padding: Padding, outputs: Sequence[str]) -> Iterator[Piece]:
    start, stop, operator, fill = padding
    for piece in sorted(pieces, key=lambda each: each.prior.cost)[:MOST_PADDED]:
        values = each(OPERATORS[operator].function, piece.values(), stop - start, fill)
        if values[0] == outputs[0][start:stop] and appear(values, outputs):
            spell = partial(_wrap, operator, piece.spell, stop - start, fill)
            yield computed(piece.prior.plus(prior("pad")), spell, values)
