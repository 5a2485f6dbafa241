"""The part of a text between two positions, and the ways to name a position."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeAlias

from likeso.language.operators.failure import Failure
from likeso.language.operators.patterns import Pattern, boundaries, is_simple
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Step, selector, step
from likeso.language.operators.text.extract import match_span, match_sql
from likeso.language.operators.text.landmarks import Landmark, index_choice, touching
from likeso.language.sql import NULL, Search, Sql, Term, caveats, in_sql
from likeso.language.sql.terms import plus
from likeso.language.tree import End, call

Anchor: TypeAlias = Callable[[str], int]
"""Finds an offset in a text. `end` is `len`."""
Position: TypeAlias = int | Anchor

EDGE = Choice("edge", 0.0)
OFFSET, OFFSET_BACK = Choice("offset", 2.2), Choice("offset back", 2.4)
INITIAL, FIXED_LENGTH = Choice("initial", -0.3), Choice("fixed length", 1.0)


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


@operator("{text} from {start} to {stop}", cost=0.8, span=substring_span)
def substring(text: str, start: Position, stop: Position) -> str:
    """The text from one position up to, and not including, another."""
    first, last = substring_span(text, start, stop)
    return text[first:last]


@in_sql(substring)
def substring_sql(sql: Sql, text: Term, start: Position, stop: Position) -> str:
    """A position that is no number is a function that gives its SQL, from the text's."""
    sql.differs(caveats.CLUSTERS)
    length = f"length({text})"

    def place(position: Any) -> str:
        if isinstance(position, int | Decimal):
            return str(int(position)) if position >= 0 else plus(length, int(position))
        return length if position is len else str(position(text))

    def cut(first: Term, last: Term) -> str:
        part = f"substr({text}, {plus(first.sql, 1)}, {last.sql} - {first})"
        return sql.when(f"{first.sql} <= {last.sql}", part)

    first, last = place(start), place(stop)
    counts = [int(each) for each in (start, stop) if isinstance(each, int | Decimal)]
    if stop is len:
        part = f"substr({text}, {plus(first, 1)})"
        part = f"right({text}, {-counts[0]})" if counts and counts[0] < 0 else part
    elif first == "0":
        part = f"left({text}, {last})"
    elif len(counts) == 2 and (counts[0] < 0) == (counts[1] < 0):
        if counts[0] > counts[1]:
            return NULL
        part = f"substr({text}, {plus(first, 1)}, {counts[1] - counts[0]})"
    else:
        part = sql.let("start", first, lambda a: sql.let("stop", last, lambda b: cut(a, b)))
    shortest = max(map(abs, counts), default=0)
    return sql.when(f"{length} >= {shortest}", part) if shortest else part


@operator("the start of the {n:nth} {pattern}", cost=0.0)
def before(pattern: Pattern, n: int) -> Anchor:
    """The position where the n-th match starts."""
    return lambda text: match_span(text, pattern, n)[0]


def edge_sql(sql: Sql, text: Term, pattern: Search, n: int, *, end: bool) -> str:
    """How many characters stand before the start or the end of the n-th match."""
    if (literal := pattern.literal) and literal.constant and n in (0, -1):
        width, both = len(literal.constant), f"{text}, {literal}"
        found = f"{sql.pick('strpos', spark='instr')}({both})"
        if n == 0:
            return plus(f"nullif({found}, 0)", width * end - 1)
        stop = f"length({text}) - length(split_part({both}, -1))"
        return plus(sql.when(f"{found} > 0", stop), width * end - width)
    if sql.dialect == "postgres":
        if n >= 0:
            return sql.edge(text, pattern, str(n + 1), end=end)
        number = plus(sql.how_many(text, pattern), n + 1)
        return sql.edge(text, pattern, f"nullif(greatest({number}, 0), 0)", end=end)
    if n == 0 and not end:
        led = pattern.between("(?s)^(.*?)")
        return plus(f"length({sql.captured(text, led)})", sql.context(led, "capture")[0])
    # These stretches each end in a match, and together they are the text up to the last one.
    stretches = sql.every(text, pattern.between("(?s).*?"))

    def up_to(each: Term) -> str:
        enough = f"{sql.count(each)} >= {n + 1 if n >= 0 else -n}"
        return sql.when(enough, f"length({sql.join(sql.slice(each, 0, n))})")

    stop = sql.let("stretches", stretches, up_to) if n else f"length({sql.item(stretches, 0)})"
    stop = plus(stop, -sql.context(pattern, "find")[1])
    return stop if end else f"{stop} - length({match_sql(sql, text, pattern, n)})"


@in_sql(before)
def before_sql(sql: Sql, pattern: Search, n: int) -> Term:
    return Term("", lambda text: edge_sql(sql, text, pattern, n, end=False))


@operator("the end of the {n:nth} {pattern}", cost=0.0)
def after(pattern: Pattern, n: int) -> Anchor:
    """The position where the n-th match ends."""
    return lambda text: match_span(text, pattern, n)[1]


@in_sql(after)
def after_sql(sql: Sql, pattern: Search, n: int) -> Term:
    return Term("", lambda text: edge_sql(sql, text, pattern, n, end=True))


def characters_in(text: str) -> int:
    return len(text) if is_simple(text) else len(boundaries(text)) - 1


@selector(substring)
def _so_many_characters(text: str, start: int, stop: int, plain: bool) -> Iterator[Step]:
    if (start == 0) != (stop == len(text)):
        count = characters_in(text[start:stop])
        yield end_characters(-count if start else count)


@lru_cache(maxsize=256)
def end_characters(count: int) -> Step:
    """The first so many, or, below zero, the last."""
    ends = (0, count) if count > 0 else (count, End())
    return step(call("substring", IT, *ends), INITIAL if count == 1 else FIXED_LENGTH)


@lru_cache(maxsize=2048)
def positions_at(text: str, at: int, plain: bool) -> tuple[Step, ...]:
    """The inverse of `offset`, cheapest first. The search pairs these up for `substring`."""
    ahead, behind = characters_in(text[:at]), characters_in(text[at:])
    found = [_counted_position(ahead), _counted_position(-behind) if behind else _THE_END]
    for ending in False, True:
        for landmark, index, total in touching(text, at, ending, plain):
            found += [_anchored_position(landmark, ending, n) for n in (index, index - total)]
    return tuple(sorted(found, key=lambda each: each.cost))


_THE_END = step(End(), EDGE)


@lru_cache(maxsize=512)
def _counted_position(count: int) -> Step:
    [number] = call("", count).arguments
    return step(number, OFFSET if count > 0 else OFFSET_BACK if count else EDGE)


@lru_cache(maxsize=8192)
def _anchored_position(landmark: Landmark, ending: bool, n: int) -> Step:
    expr = call("after" if ending else "before", landmark.expr, n)
    return step(expr, landmark.choice, index_choice(n))
