"""Operators that make a list of a text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.patterns import Pattern
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.operators.text import landmarks
from likeso.language.operators.text.extract import fields_in, fields_in_sql, matches_in
from likeso.language.operators.text.keys import BRACKETS
from likeso.language.operators.text.landmarks import NAMED, escaped, separators_among
from likeso.language.sql import Search, Sql, Term, caveats, in_sql
from likeso.language.tree import Expr, Regex, call

MOST_SEPARATORS = 5


def present(items: Sequence[str | None]) -> list[str]:
    """Blank and `null` items count for nothing."""
    return [each for each in items if each and not each.isspace()]


@operator("the fields of {text} between each {pattern}", cost=0.6)
def parts(text: str, pattern: Pattern) -> list[str]:
    """The list of all fields between matches."""
    return fields_in(text, pattern)


def present_sql(sql: Sql, items: Term) -> str:
    sql.differs(caveats.SEPARATORS)
    return sql.only(items, lambda each: sql.has(each, r"\S"))


@in_sql(parts, can_fail=False)
def parts_sql(sql: Sql, text: Term, pattern: Search) -> str:
    return fields_in_sql(sql, text, pattern)


LOOSE_SEPARATOR = Choice("loose separator", 1.0)  # With any spaces round it.


@lru_cache(maxsize=1024)
def list_step(name: str, pattern: Expr, choice: Choice) -> Step:
    return step(call(name, IT, pattern), choice)


@forward(parts)
def _at_each_separator(seen: Seen[str]) -> Iterator[Step]:
    separators = separators_among(seen.values, MOST_SEPARATORS)
    for each in map(landmarks.literal_landmark, separators):
        yield list_step("parts", each.expr, each.choice)
    marks = [each for each in separators if each in (",", ";", "|", "/")]
    for source in [*map(escaped, marks), *[landmarks.any_of(marks)] * (len(marks) > 1)]:
        yield list_step("parts", Regex(rf" {{0,9}}{source}\s*"), LOOSE_SEPARATOR)


@operator("every {pattern} in {text}", cost=0.4)
def matches(text: str, pattern: Pattern) -> list[str]:
    """The list of all matches."""
    return matches_in(text, pattern)


@in_sql(matches, can_fail=False)
def matches_sql(sql: Sql, text: Term, pattern: Search) -> str:
    return sql.every(text, pattern)


_LISTED_CLASSES = "digits alphanumeric letters uppercase number nonspaces capitalized email".split()  # noqa: SIM905
EACH_CHARACTER, CHUNKS = Choice("each character", 2.0), Choice("chunks", 2.6)
IN_BRACKETS, AFTER_A_SIGN = Choice("in brackets", 1.2), Choice("after a sign", 1.4)
LONGEST_CHUNK = 8
_KEY_AT_THE_END = lazy_regex(r"""(?r)\p{L}{1,20}+["']? ?[=:] ?["']?\Z""")


@forward(matches)
def _of_each_class(seen: Seen[str]) -> Iterator[Step]:
    for name in _LISTED_CLASSES:
        yield list_step("matches", NAMED[name].expr, NAMED[name].choice)
    yield list_step("matches", Regex(r"\X"), EACH_CHARACTER)
    for opening, closing in BRACKETS:
        if opening != closing and seen.values[0].count(opening) > 1:
            inside = (
                f"(?<={escaped(opening)})[^{escaped(opening + closing)}]*(?={escaped(closing)})"
            )
            yield list_step("matches", Regex(inside), IN_BRACKETS)


@forward(matches)
def _like_the_outputs_items(seen: Seen[str]) -> Iterator[Step]:
    """A pattern for what the output lists, by the shape of its first item or the sign or key
    before it."""
    text, output = seen.values[0], seen.outputs[0]
    for separator in separators_among([output], MOST_SEPARATORS):
        first, *rest = output.split(separator, 3)[:3]
        if first and all(each in text for each in (first, *rest)):
            for form in landmarks.forms_of(first):
                yield list_step("matches", form.expr, form.choice)
            sign = text[: text.find(first)][-1:]
            if first.isalnum() and sign.strip() and not sign.isalnum():
                yield list_step("matches", Regex(rf"(?<={escaped(sign)})\w+"), AFTER_A_SIGN)
            lead, _, later = text.partition(first)
            if (key := _KEY_AT_THE_END.search(lead)) and later[:1] and not later[0].isalnum():
                source = f"(?<={escaped(key[0])})[^{escaped(later[0])}]+"
                yield list_step("matches", Regex(source), AFTER_A_SIGN)
            if first[1:].isalnum() and not first[0].isalnum():
                yield list_step("matches", Regex(rf"{escaped(first[0])}\w+"), AFTER_A_SIGN)


@forward(matches)
def _in_chunks(seen: Seen[str]) -> Iterator[Step]:
    """Groups of a fixed size, and every n-th character."""
    text, output = seen.values[0], seen.outputs[0]
    for size in range(2, LONGEST_CHUNK + 1) if len(text) > 3 and text.isalnum() else ():
        goes_on = output[size : size + 1] == text[size : size + 1]
        if output.lower().startswith(text[:size].lower()) and not goes_on:
            yield list_step("matches", Regex(f".{{1,{size}}}"), CHUNKS)
        for skipped in range(size):
            if output == text[skipped::size]:
                yield list_step("matches", every_nth(size, skipped), CHUNKS)


def every_nth(size: int, skipped: int) -> Regex:
    return Regex(rf"(?:^.{{{skipped}}}|\G.{{{size - 1}}})\K.")
