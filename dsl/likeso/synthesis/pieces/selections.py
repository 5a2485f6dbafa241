"""The ways to select one span of the lead: between positions, as a field, or as a match."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from likeso.language import tree
from likeso.language.tree import Expr, call
from likeso.synthesis.pieces.piece import NOWHERE, Offsets
from likeso.synthesis.pieces.source import Position, Source
from likeso.synthesis.pieces.tokens import NAMED, Token, forms, literal_token
from likeso.synthesis.prior import Prior, index_name, prior

# A span is also looked for inside the fields of this many delimiters.
MOST_DELIMITERS = 3
# How many delimiters or matches an inner selection may count past.
FARTHEST_INNER = 2
# What a split costs more if every example has its delimiter, and no real row does.
UNSHOWN_COST = 5.0


class Selection(NamedTuple):
    starts: Offsets
    stops: Offsets
    prior: Prior
    spell: Callable[[], Expr]


def selections(
    source: Source, start: int, stop: int, breadth: int, nested: bool
) -> Iterator[Selection]:
    """Breadth is how many positions are tried at each end. A nested selection takes two steps."""
    whole = Selection(source.starts, source.stops, prior("whole"), lambda: source.expr)
    if (start, stop) == (0, len(source.lead)):
        yield whole
    yield from _within(source, whole, start, stop, "")
    yield from _ranges(source, start, stop)
    firsts = source.positions(start, "start")[:breadth]
    lasts = source.positions(stop, "stop")[:breadth]
    for first in firsts:
        opening = prior("between").plus(first.prior)
        for last in lasts:
            cost = opening.plus(last.prior)
            yield Selection(first.at, last.at, cost, partial(_between, source, first, last))
    regions = _regions(source, firsts[: breadth // 2], lasts[: breadth // 2], start, stop)
    for region in regions if nested else ():
        yield from _within(source, region, start, stop, "inner ")


def plain_fields(source: Source, start: int, stop: int) -> Iterator[Selection]:
    """Only the simplest selections."""
    whole = Selection(source.starts, source.stops, prior("whole"), lambda: source.expr)
    if (start, stop) == (0, len(source.lead)):
        yield whole
    else:
        yield from _within(source, whole, start, stop, "")


def _between(source: Source, first: Position | None, last: Position | None) -> Expr:
    names = source.problem.names
    start, stop = first.spell(names) if first else 0, last.spell(names) if last else tree.End()
    return call("substring", source.expr, start, stop)


def _regions(
    source: Source, firsts: list[Position], lasts: list[Position], start: int, stop: int
) -> Iterator[Selection]:
    """Larger parts that hold the span: all after its start, all before its end, a field."""
    if stop < len(source.lead):
        for first in firsts:
            if first.token:
                cost = prior("after start").plus(first.prior)
                yield Selection(
                    first.at, source.stops, cost, partial(_between, source, first, None)
                )
    if start:
        for last in lasts:
            if last.token:
                cost = prior("before stop").plus(last.prior)
                yield Selection(source.starts, last.at, cost, partial(_between, source, None, last))
    yield from _brackets(source, start, stop)
    outside = source.lead[:start][::-1][:40], source.lead[stop : stop + 40]
    marks = sorted(
        (
            c
            for side in outside
            for c in side
            if not c.isalnum() and c not in source.lead[start:stop]
        ),
        key=lambda mark: (mark == " ", -source.lead.count(mark)),
    )
    marks = list(dict.fromkeys(marks))
    for mark in dict.fromkeys([*marks[: MOST_DELIMITERS - 1], *marks[-1:]]):
        token = literal_token(mark)
        spans = source.spans(token)[0]
        index = bisect_left(spans, (start, start))
        for n in (index, index - len(spans) - 1) if spans else ():
            starts, stops = _field(source, token, source.starts, source.stops, n)
            if (starts[0], stops[0]) != (start, stop):
                cost = prior("in field", f"split {token.kind}", f"split {index_name(n)}")
                yield Selection(
                    starts, stops, cost, partial(_pick, source, None, "split", token, n)
                )


def _brackets(source: Source, start: int, stop: int) -> Iterator[Selection]:
    """The inside of the brackets around a span, if it holds more than the span."""
    for opening, closing in "()", "[]":
        low, high = source.lead.rfind(opening, 0, start) + 1, source.lead.find(closing, stop)
        whole = high > 0 and source.is_boundary(low) and source.is_boundary(high)
        if low and whole and (low, high) != (start, stop) and closing not in source.lead[low:stop]:
            first, last = source.positions(low, "start")[:1], source.positions(high, "stop")[:1]
            for a, b in zip(first, last, strict=False):
                yield Selection(a.at, b.at, a.prior.plus(b.prior), partial(_between, source, a, b))


def _pick(source: Source, region: Selection | None, verb: str, token: Token, *ns: int) -> Expr:
    text = region.spell() if region else source.expr
    return call(verb, text, token.spell(source.problem.names), *ns)


def _inside(
    source: Source, token: Token, starts: Offsets, stops: Offsets
) -> list[list[tuple[int, int]]]:
    """The matches that lie in a region of each row."""
    spans = source.spans(token)
    if starts is source.starts and stops is source.stops:
        return spans
    if token.family == "class":  # A run that the region cuts is still a run.
        return [
            [
                (a if a > start else start, b if b < stop else stop)
                for a, b in found
                if b > start and a < stop
            ]
            for found, start, stop in zip(spans, starts, stops, strict=True)
        ]
    return [
        [span for span in found if span[0] >= start and span[1] <= stop]
        for found, start, stop in zip(spans, starts, stops, strict=True)
    ]


def _field(
    source: Source, token: Token, starts: Offsets, stops: Offsets, n: int
) -> tuple[Offsets, Offsets]:
    firsts, lasts = [], []
    for found, start, stop in zip(
        _inside(source, token, starts, stops), starts, stops, strict=True
    ):
        index = n if n >= 0 else n + len(found) + 1
        exists = 0 <= index <= len(found) and 0 <= start <= stop
        firsts.append(NOWHERE if not exists else found[index - 1][1] if index else start)
        lasts.append(found[index][0] if exists and index < len(found) else stop)
    return tuple(firsts), tuple(lasts)


def _match(
    source: Source, token: Token, starts: Offsets, stops: Offsets, n: int
) -> tuple[Offsets, Offsets]:
    needed = n if n >= 0 else -n - 1
    picked = [
        found[n] if len(found) > needed and start >= 0 else (NOWHERE, NOWHERE)
        for found, start in zip(_inside(source, token, starts, stops), starts, strict=True)
    ]
    firsts, lasts = zip(*picked, strict=True)
    return firsts, lasts


def _delimiters(source: Source, start: int, stop: int, low: int, high: int) -> list[Token]:
    """The patterns that bound a span on each side where its region does not."""
    left = [token for token, edge, _ in source.tokens(start) if edge == 1]
    right = [token for token, edge, _ in source.tokens(stop) if edge == 0]
    if start == low:
        return right if stop < high else []
    return left if stop == high else [token for token in left if token in right]


def _within(
    source: Source, region: Selection, start: int, stop: int, depth: str
) -> Iterator[Selection]:
    low, high = region.starts[0], region.stops[0]
    tokens = [("split", token) for token in _delimiters(source, start, stop, low, high)]
    ending = [token for token, edge, _ in source.tokens(stop) if edge == 1]
    tokens += [
        ("match", token)
        for token, edge, _ in source.tokens(start)
        if edge == 0 and token in ending and token.kind in (*NAMED, "width")
    ]
    if not depth:
        tokens += [("match", token) for token in forms(source.lead[start:stop])]
        if (start, stop) == (low, high):
            tokens += [("split", token) for token in _unseen_marks(source)]
    for verb, token in tokens:
        if depth and token.kind in ("context", "letter"):
            continue
        lead = [span for span in source.spans(token)[0] if span[1] > low and span[0] < high]
        index = bisect_left(lead, (start, start))
        count, select = (len(lead) + 1, _field) if verb == "split" else (len(lead), _match)
        ns = [index, index - count]
        if depth:
            ns = [n for n in ns if -FARTHEST_INNER <= n < FARTHEST_INNER]
            ns = ns[:1] if start == low else ns[-1:] if stop == high else ns
        for n in ns:
            starts, stops = select(source, token, region.starts, region.stops, n)
            if (starts[0], stops[0]) == (start, stop):
                cost = prior(f"{depth}{verb} {token.kind}", f"{depth}{verb} {index_name(n)}")
                if verb == "split" and not depth:
                    cost = cost.plus(_unshown(source, token))
                spell = partial(_pick, source, region, verb, token, n)
                yield Selection(starts, stops, region.prior.plus(cost) if depth else cost, spell)
    if (start == low) != (stop == high) and (depth or stop == 1):
        yield _fixed_length(source, region, source.count(start, stop), start == low)


def _unshown(source: Source, token: Token) -> Prior:
    """A split gives the whole of a row without its delimiter; the examples may not show that."""
    spans, real = source.spans(token), source.problem.real
    lacking = spans[real].count([]) if all(spans[: real.start]) else 0
    return Prior(lacking and UNSHOWN_COST * (lacking / len(spans[real])) ** 0.5, 0)


def _unseen_marks(source: Source) -> list[Token]:
    """Delimiters that the lead lacks. To them it is one field."""
    others = "".join(source.texts[1 : len(source.problem.examples)])
    marks = dict.fromkeys(c for c in others if not c.isalnum() and c not in source.lead)
    tokens = [literal_token(mark) for mark in list(marks)[:MOST_DELIMITERS]]
    return [token for token in tokens if token.pattern.spans(others)]


def _fixed_length(source: Source, region: Selection, count: int, forward: bool) -> Selection:
    cost = region.prior.plus(prior("initial" if forward and count == 1 else "length"))
    if forward:
        moved = source.characters(region.starts, count)
        stops = tuple([NOWHERE if a > b else a for a, b in zip(moved, region.stops, strict=True)])
        return Selection(
            region.starts, stops, cost, lambda: call("substring", region.spell(), 0, count)
        )
    moved = source.characters(region.stops, -count)
    starts = tuple(
        [a if a >= b >= 0 else NOWHERE for a, b in zip(moved, region.starts, strict=True)]
    )
    return Selection(
        starts, region.stops, cost, lambda: call("substring", region.spell(), -count, tree.End())
    )


def _ranges(source: Source, start: int, stop: int) -> Iterator[Selection]:
    """Runs of fields. The run may be one field long on the lead, and longer elsewhere."""
    for token in _delimiters(source, start, stop, 0, len(source.lead)):
        if token.family != "literal" or token.kind in ("label", "letter"):
            continue
        lead = source.spans(token)[0]
        first, last = bisect_left(lead, (start, start)), bisect_left(lead, (stop, stop))
        back = len(lead) + 1
        for a, b in (first, last), (first, last - back), (first - back, last - back):
            if a != b:
                starts, _ = _field(source, token, source.starts, source.stops, a)
                exists, stops = _field(source, token, source.starts, source.stops, b)
                stops = tuple([NOWHERE if e < 0 else s for e, s in zip(exists, stops, strict=True)])
                if (starts[0], stops[0]) == (start, stop):
                    cost = prior(
                        "fields",
                        f"split {token.kind}",
                        f"start literal {index_name(a)}",
                        f"stop literal {index_name(b)}",
                    )
                    spell = partial(_pick, source, None, "fields", token, a, b)
                    yield Selection(starts, stops, cost, spell)
