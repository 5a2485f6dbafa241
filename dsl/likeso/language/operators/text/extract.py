"""Operators that take a field or a match out of a text."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TypeVar

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.patterns import Pattern, is_simple
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, selector, step
from likeso.language.operators.text import landmarks
from likeso.language.operators.text.landmarks import Landmark, Touch, index_choice, touching
from likeso.language.sql import NULL, Search, Sql, Term, in_sql
from likeso.language.tree import Regex, call

Item = TypeVar("Item")


def nth(items: list[Item], n: int, what: str) -> Item:
    try:
        return items[n]
    except IndexError:
        count = len(items)
        has = f"only {count:,} {what}{'es' if what[-1] == 'h' else 's'}" if count > 1 else ""
        raise Failure(f"it has {has or ('only one ' if count else 'no ') + what}") from None


def fields_in(text: str, pattern: Pattern) -> list[str]:
    if pattern.literal and is_simple(text):
        return text.split(pattern.literal)
    if pattern.is_plain and is_simple(text):
        return pattern.compiled.split(text, 0, None, pattern.timeout)
    return [text[start:stop] for start, stop in pattern.gaps(text)]


def matches_in(text: str, pattern: Pattern) -> list[str]:
    if pattern.is_plain and is_simple(text):
        return pattern.compiled.findall(text, None, None, False, None, pattern.timeout)
    return [text[start:stop] for start, stop in pattern.spans(text)]


def split_span(text: str, pattern: Pattern, n: int) -> tuple[int, int]:
    return nth(pattern.gaps(text), n, "field")


@operator("the {n:nth} field of {text}, split at each {pattern}", cost=0.0, span=split_span)
def split(text: str, pattern: Pattern, n: int) -> str:
    """The n-th field between matches. A text without a match is one field."""
    if pattern.literal and text.isascii() and "\r" not in text:  # A call less, on most rows.
        return nth(text.split(pattern.literal), n, "field")
    return nth(fields_in(text, pattern), n, "field")


def fields_in_sql(sql: Sql, text: Term, pattern: Search) -> str:
    if sql.dialect == "duckdb" and pattern.literal and pattern.literal.constant:
        return f"string_split({text}, {pattern.literal})"
    return sql.split(text, pattern)


@in_sql(split)
def split_sql(sql: Sql, text: Term, pattern: Search, n: int) -> str:
    if pattern.literal and pattern.literal.constant and n in (0, -1):
        return f"split_part({text}, {pattern.literal}, {n or 1})"
    if pattern.literal and pattern.literal.constant and sql.dialect == "postgres":
        return sql.item(f"string_to_array({text}, {pattern.literal})", n)
    # For a field that is not there, `split_part` would give an empty text.
    return sql.item(fields_in_sql(sql, text, pattern), n)


def _delimiters(text: str, start: int, stop: int, plain: bool) -> Iterator[tuple[Touch, int, int]]:
    """The patterns that bound a span, with the fields that it starts and stops in."""
    left = touching(text, start, True, plain) if start else ()
    right = {touch.landmark: touch for touch in touching(text, stop, False, plain)}
    if not start:
        yield from ((touch, 0, touch.nth) for touch in right.values())
    for touch in left:
        if stop == len(text):
            yield touch, touch.nth + 1, touch.total
        elif touch.landmark in right:
            yield touch, touch.nth + 1, right[touch.landmark].nth


@lru_cache(maxsize=4096)
def counted_step(name: str, landmark: Landmark, *indices: int) -> Step:
    """A call on a pattern and some indices."""
    expr = call(name, IT, landmark.expr, *indices)
    return step(expr, landmark.choice, *map(index_choice, indices))


@selector(split)
def _one_field(text: str, start: int, stop: int, plain: bool) -> Iterator[Step]:
    for (landmark, _, total), first, last in _delimiters(text, start, stop, plain):
        if first == last:
            yield counted_step("split", landmark, first)
            yield counted_step("split", landmark, first - total - 1)


MOST_EITHER = 4
"""Marks in one set."""


@forward(split)
def _outer_fields(seen: Seen[str]) -> Iterator[Step]:
    """At marks that the first example lacks, or that differ from one example to the next."""
    pairs = zip(seen.values, seen.outputs, strict=True)
    around = [text.partition(output) for text, output in pairs if output in text]
    ends = {after[:1] for _, _, after in around}, {before[-1:] for before, _, _ in around}
    for n, found in zip((0, -1), ends, strict=True):
        marks = sorted(mark for mark in found if mark and not mark.isalnum())
        for mark in marks:
            if mark not in seen.values[0]:
                yield counted_step("split", landmarks.literal_landmark(mark), n)
        if 1 < len(marks) <= MOST_EITHER:
            either = landmarks.regex_landmark(landmarks.any_of(marks), landmarks.EITHER)
            yield counted_step("split", either, n)


def fields_span(text: str, pattern: Pattern, first: int, last: int) -> tuple[int, int]:
    gaps = pattern.gaps(text)
    start, stop = nth(gaps, first, "field"), nth(gaps, last, "field")
    if start > stop:
        raise Failure("the last field comes before the first")
    return start[0], stop[1]


@operator(
    "the {first:nth} to the {last:nth} field of {text}, split at each {pattern}",
    cost=1.2,
    span=fields_span,
)
def fields(text: str, pattern: Pattern, first: int, last: int) -> str:
    """The fields from `first` to `last`, both included, with the delimiters between them."""
    start, stop = fields_span(text, pattern, first, last)
    return text[start:stop]


@in_sql(fields)
def fields_sql(sql: Sql, text: Term, pattern: Search, first: int, last: int) -> str:
    if (first < 0) == (last < 0) and first > last:
        return NULL

    def joined(parts: Term) -> str:
        count = sql.count(parts)
        fewest = max(first + 1, -first, last + 1, -last, first - last if last < 0 <= first else 0)
        test = f"{count} >= {fewest}" + f" AND {count} <= {last - first}" * (first < 0 <= last)
        if pattern.literal:
            return sql.when(test, sql.join(sql.slice(parts, first, last), pattern.literal))
        return sql.when(test, sql.let("marks", sql.every(text, pattern), partial(woven, parts)))

    def woven(parts: Term, marks: Term) -> str:
        places = Term(sql.slice(Term(sql.places(parts)), first, last))
        ending = sql.item(parts, last)
        stop = str(last + 1) if last >= 0 else f"{sql.count(parts)} + {last + 1}"
        inner = sql.only(places, lambda at: f"{at} < {stop}")
        pairs = sql.each(
            inner,
            "at",
            lambda at: sql.concat(sql.item_at(parts, at.sql), sql.item_at(marks, at.sql)),
        )
        return sql.concat(sql.join(pairs), ending)

    return sql.let("parts", fields_in_sql(sql, text, pattern), joined)


@selector(fields)
def _run_of_fields(text: str, start: int, stop: int, plain: bool) -> Iterator[Step]:
    """The run may be one field long here, and longer elsewhere."""
    for (landmark, _, total), first, last in _delimiters(text, start, stop, plain):
        if landmark.choice in (landmarks.MARK, landmarks.SPACE, landmarks.SEPARATOR):
            back = total + 1
            for ends in (first, last), (first, last - back), (first - back, last - back):
                if ends[0] != ends[1]:
                    yield counted_step("fields", landmark, *ends)


def match_span(text: str, pattern: Pattern, n: int) -> tuple[int, int]:
    return (n == 0 and pattern.first(text)) or nth(pattern.spans(text), n, "match")


@operator("the {n:nth} {pattern} in {text}", cost=0.0, span=match_span)
def match(text: str, pattern: Pattern, n: int) -> str:
    """The n-th match."""
    if n == 0 and len(text) <= pattern.safe_length and is_simple(text):
        found = pattern.compiled.search(text, None, None, False)
        if found:
            return found[0]
    return nth(matches_in(text, pattern), n, "match")


@in_sql(match)
def match_sql(sql: Sql, text: Term, pattern: Search, n: int) -> str:
    return sql.nth(text, pattern, n)


def _whole_matches(text: str, start: int, stop: int, plain: bool) -> list[Touch]:
    ending = touching(text, stop, True, plain)
    return [
        touch
        for touch in touching(text, start, False, plain)
        if touch in ending and (touch.landmark.is_class or touch.landmark.choice is landmarks.WIDTH)
    ]


@selector(match)
def _one_match(text: str, start: int, stop: int, plain: bool) -> Iterator[Step]:
    found = _whole_matches(text, start, stop, plain)
    for form in () if plain else landmarks.forms_of(text[start:stop]):
        if (start, stop) in (spans := form.pattern.spans(text)):
            found.append(Touch(form, spans.index((start, stop)), len(spans)))
    for landmark, index, total in found:
        yield counted_step("match", landmark, index)
        yield counted_step("match", landmark, index - total)


def group_span(text: str, pattern: Pattern, n: int) -> tuple[int, int]:
    if not 0 <= n <= pattern.compiled.groups:
        raise Failure(f"the pattern has no group {n}")
    found = pattern.compiled.search(text, None, None, None, False, pattern.timeout)
    if not found or found.start(n) < 0:
        raise Failure("it has no match")
    return found.span(n)


@operator("group {n} of the first {pattern} in {text}", cost=1.6, span=group_span)
def group(text: str, pattern: Pattern, n: int) -> str:
    """What the n-th pair of brackets in a regex takes, in its first match. They count from 1."""
    start, stop = group_span(text, pattern, n)
    return text[start:stop]


@in_sql(group)
def group_sql(sql: Sql, text: Term, pattern: Search, n: int) -> str:
    if not 0 <= n <= regex.compile(pattern.source).groups:
        return NULL
    return (
        sql.captured(text, pattern._replace(has_groups=True), n) if n else sql.nth(text, pattern, 0)
    )


# Each with what keeps it from starting inside a run, which would take quadratic time.
_GROUP_BODIES = {
    "digits": (r"\b", r"\d+"),
    "number": (r"(?:^|[^\d,.\-])", r"-?\d[\d,]*(?:\.\d+)?"),
    "alphanumeric": (r"\b", r"\w+"),
    "nonspaces": (r"(?:^|\s)", r"\S+"),
}
_WORD_BEFORE = lazy_regex(r"(?r)\p{L}{1,20}+[^\p{L}\p{N}]{0,3}\Z")
_WORD_AFTER = lazy_regex(r"[^\p{L}\p{N}]{0,3}\p{L}{1,20}")
BESIDE_A_WORD, BETWEEN_MARKS = Choice("beside a word", 0.0), Choice("between marks", 0.6)


@selector(group)
def _match_in_context(text: str, start: int, stop: int, plain: bool) -> Iterator[Step]:
    """The number that `kg` follows, the word after `by`, or the digits that stand in brackets."""
    if plain:
        return
    settings = []
    if before := _WORD_BEFORE.search(text[max(start - landmarks.SIGHT, 0) : start]):
        settings.append((before[0], "", BESIDE_A_WORD))
    if after := _WORD_AFTER.match(text, stop):
        settings.append(("", after[0], BESIDE_A_WORD))
    left, right = text[start - 1 : start] if start else "", text[stop : stop + 1]
    if left.strip() and right.strip() and not (left.isalnum() or right.isalnum()):
        settings.append((left, right, BETWEEN_MARKS))
    for landmark, _, _ in _whole_matches(text, start, stop, plain):
        edge, body = _GROUP_BODIES.get(landmark.choice.name, ("", ""))
        if landmark.choice is landmarks.WIDTH and text[start].isdecimal():
            edge, body = r"\b", rf"\d{{{stop - start}}}"
        for setting in settings if body else ():
            yield _group_step(edge, body, landmark.choice, *setting)


@lru_cache(maxsize=1024)
def _group_step(edge: str, body: str, kind: Choice, left: str, right: str, setting: Choice) -> Step:
    source = f"{landmarks.escaped(left) or edge}({body}){landmarks.escaped(right)}"
    return step(call("group", IT, Regex(source), 1), kind, setting)
