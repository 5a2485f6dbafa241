"""Pieces that copy a span of a source, perhaps trimmed, padded or in another case."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from likeso.language.operators import OPERATORS, text
from likeso.language.tree import Expr, call
from likeso.synthesis.pieces.piece import NOWHERE, Piece, appear, computed, each
from likeso.synthesis.pieces.selections import Selection, plain_fields, selections
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.prior import prior

_CASES = ("upper", "lower", "title", "capitalize", "swap_case")
_FILLS = "0 *.#_-"


def cases(taken: str, wanted: str, examples: int) -> list[str]:
    """The changes of case that make one text the other; the empty name is no change."""
    if taken == wanted and examples == 1:
        return [""]
    found = [name for name in _CASES if OPERATORS[name].function(taken) == wanted]
    if examples == 1 and found[:1] in (["upper"], ["lower"]):
        return found[:1]
    return [""] * (taken == wanted) + found


def copies(source: Source, start: int, stop: int, wanted: str, breadth: int) -> list[Piece]:
    """The most promising pieces that turn a span of the lead into the wanted text."""
    outputs = source.problem.outputs
    kept: dict[object, Piece] = {}
    pending = list(_selections(source, start, stop, breadth))
    shown: dict[object, str] = {}
    for name in cases(source.lead[start:stop], wanted, len(outputs)):
        change = OPERATORS[name].function if name else None
        base = source.prior.plus(prior("copy", name))
        for starts, stops, cost, spell in pending:
            values = _on_examples(source.texts, starts, stops, change, outputs)
            # A change of case is offered only where the examples tell it from a simpler one.
            if values is None or shown.setdefault(values, name) not in (name, "title"):
                continue
            if NOWHERE in starts or NOWHERE in stops or any(map(int.__gt__, starts, stops)):
                valid = [0 <= a <= b for a, b in zip(starts, stops, strict=True)]
                starts = tuple([a if ok else NOWHERE for a, ok in zip(starts, valid, strict=True)])
                stops = tuple([b if ok else NOWHERE for b, ok in zip(stops, valid, strict=True)])
            if name:
                spell = partial(_wrap, name, spell)
            if old := kept.get((starts, stops, name)):
                old.absorb(base.plus(cost), spell)
            else:
                piece = Piece(base.plus(cost), spell, source.texts, starts, stops, change)
                kept[starts, stops, name] = piece
    if len(kept) <= 4 * breadth:
        return list(kept.values())
    ranked = sorted(
        kept.values(),
        key=lambda p: p.prior.cost + (source.surprise(p.starts) + source.surprise(p.stops)) * 0.75,
    )
    return ranked[: 4 * breadth]


def _wrap(operator: str, spell: Callable[[], Expr], *rest: str | int) -> Expr:
    return call(operator, spell(), *rest)


def _on_examples(
    texts: Sequence[str],
    starts: Sequence[int],
    stops: Sequence[int],
    change: Callable[[str], str] | None,
    outputs: Sequence[str],
) -> tuple[str, ...] | None:
    """The values on the examples after the lead, if each is in its output."""
    values = []
    for row in range(1, len(outputs)):
        value = texts[row][starts[row] : stops[row]]
        values.append(change(value) if change else value)
        if not 0 <= starts[row] <= stops[row] or values[-1] not in outputs[row]:
            return None
    return tuple(values)


def _selections(source: Source, start: int, stop: int, breadth: int) -> Iterator[Selection]:
    """The selections of a span, and those that give it once they are trimmed."""
    lead = source.lead
    found = list(selections(source, start, stop, breadth))
    yield from found
    if lead[start].isspace() or lead[stop - 1].isspace():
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


def padded(pieces: list[Piece], outputs: Sequence[str], start: int, stop: int) -> Iterator[Piece]:
    """The pieces with the filler that stands beside their span in the lead's output."""
    lead = outputs[0]
    for operator, beside in ("pad_left", lead[:start][::-1]), ("pad_right", lead[stop:]):
        fill = beside[:1]
        count = len(beside) - len(beside.lstrip(fill))
        if fill and fill in _FILLS and (count > 1 or fill == "0" or count == len(beside)):
            width = stop - start + count
            function = text.pad_left if operator == "pad_left" else text.pad_right
            for piece in sorted(pieces, key=lambda each: each.prior.cost)[:3]:
                values = each(function, piece.values(), width, fill)
                if appear(values, outputs):
                    spell = partial(_wrap, operator, piece.spell, width, fill)
                    yield computed(piece.prior.plus(prior("pad")), spell, values)
