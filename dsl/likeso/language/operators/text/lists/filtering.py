"""Operators that keep or drop some items of a list."""

from collections.abc import Iterator

import regex

from likeso.language.characters import common_end, common_start
from likeso.language.operators.patterns import Pattern
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import Choice, Seen, Step, forward
from likeso.language.operators.text import landmarks
from likeso.language.operators.text.conditions import MARKER
from likeso.language.operators.text.landmarks import NAMED, escaped
from likeso.language.operators.text.lists.making import (
    list_step,
    present,
    present_sql,
)
from likeso.language.sql import Search, Sql, Term, in_sql


@operator("those of {items} that contain {pattern}", cost=1.6)
def keep(items: list[str], pattern: Pattern) -> list[str]:
    """The items in which the pattern matches."""
    return [each for each in present(items) if pattern.first(each)]


@in_sql(keep, can_fail=False)
def keep_sql(sql: Sql, items: Term, pattern: Search) -> str:
    return sql.only(present_sql(sql, items), lambda each: sql.has(each, pattern))


@operator("{items} without those that contain {pattern}", cost=1.6)
def drop(items: list[str], pattern: Pattern) -> list[str]:
    """The items in which the pattern does not match."""
    return [each for each in present(items) if not pattern.first(each)]


@in_sql(drop, can_fail=False)
def drop_sql(sql: Sql, items: Term, pattern: Search) -> str:
    return sql.only(present_sql(sql, items), lambda each: sql.lacks(each, pattern))


FILTER_MARK, FILTER_TEXT = Choice("filter mark", 0.4), Choice("filter text", 1.8)
FILTER_MARKER, FILTER_SHAPE = Choice("filter marker", 0.0), Choice("filter shape", 1.5)
_ITEM_SHAPES = (r"^\p{Lu}", r"^\p{Ll}", r"^\d+$", r"^\p{Lu}+$")
MOST_FILTERS = 4
# Of a longer list, these first items are enough to tell what is kept.
_MOST_ITEMS_COMPARED = 50


@forward(keep, drop)
def _those_in_the_output(seen: Seen[list[str]]) -> Iterator[Step]:
    kept, dropped = list[str](), list[str]()
    for items, output in zip(seen.values, seen.outputs, strict=True):
        for each in present(items)[:_MOST_ITEMS_COMPARED]:
            whole = regex.search(rf"(?i)(?<!\w){regex.escape(each.strip())}(?!\w)", output)
            (kept if whole else dropped).append(each)
    if not (kept and dropped):
        return
    found = []
    for name, some, rest in ("keep", kept, dropped), ("drop", dropped, kept):
        for landmark in _common_to(some):
            if all(map(landmark.pattern.first, some)) and not any(
                map(landmark.pattern.first, rest)
            ):
                found.append(list_step(name, landmark.expr, landmark.choice))
    yield from sorted(found, key=lambda each: each.cost)[:MOST_FILTERS]


def _common_to(items: list[str]) -> Iterator[landmarks.Landmark]:
    """Patterns that these items might all have."""
    yield from (NAMED[name] for name in ("digits", "letters", "uppercase", "lowercase"))
    yield from (landmarks.regex_landmark(source, FILTER_SHAPE) for source in _ITEM_SHAPES)
    for mark in dict.fromkeys(c for c in items[0] if not c.isalnum()):
        yield landmarks.regex_landmark(escaped(mark), FILTER_MARK)
    whole = sorted({escaped(each) for each in items})
    if all(map(MARKER.fullmatch, items)):
        yield landmarks.regex_landmark(f"^(?:{'|'.join(whole)})$", FILTER_MARKER)
    elif 2 * len(whole) <= len(items):
        yield landmarks.regex_landmark(f"^(?:{'|'.join(whole)})$", FILTER_TEXT)
    if len(whole) > 1:
        start, end = common_start(*items), common_end(*items)
        for source in f"^{escaped(start)}", f"{escaped(end)}$":
            if len(source) > 1:
                yield landmarks.regex_landmark(source, FILTER_TEXT)
