"""Operators that ask a question about a text, for `if`."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.patterns import CLASSES, Pattern, is_simple
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, OTHER, Choice, Seen, Step, forward, step
from likeso.language.operators.text.landmarks import NAMED, forms_of
from likeso.language.operators.text.positions import edge_sql
from likeso.language.sql import Search, Sql, Term, caveats, in_sql
from likeso.language.tree import Expr, Regex, call


@operator("{text} is blank", cost=0.0, takes_null=True)
def is_blank(text: str | None) -> bool:
    """Whether the text is `null`, empty or only white space."""
    return not text or text.isspace()


@in_sql(is_blank, can_fail=False)
def is_blank_sql(sql: Sql, text: Term) -> str:
    sql.differs(caveats.SEPARATORS)
    return sql.lacks(f"coalesce({text}, {sql.text('')})", r"\S")


@operator("{text} contains {pattern}", cost=1.5)
def contains(text: str, pattern: Pattern) -> bool:
    """Whether the pattern matches anywhere."""
    if pattern.literal and is_simple(text):
        return pattern.literal in text
    return pattern.first(text) is not None


@in_sql(contains, can_fail=False)
def contains_sql(sql: Sql, text: Term, pattern: Search) -> str:
    if pattern.literal:
        both = f"{text}, {pattern.literal}"
        return sql.pick(f"contains({both})", postgres=f"strpos({both}) > 0")
    return sql.has(text, pattern)


@operator("{text} contains {pattern} at least {times} times", cost=2.8)
def contains_at_least(text: str, pattern: Pattern, times: int) -> bool:
    """Whether the pattern matches that many times or more."""
    return len(pattern.spans(text)) >= times


@in_sql(contains_at_least, can_fail=False)
def contains_at_least_sql(sql: Sql, text: Term, pattern: Search, times: int) -> str:
    return f"{sql.how_many(text, pattern)} >= {times}"


@operator("{text} starts with {pattern}", cost=1.4)
def starts_with(text: str, pattern: Pattern) -> bool:
    """Whether the first match is at the start."""
    return (span := pattern.first(text)) is not None and span[0] == 0


@in_sql(starts_with, can_fail=False)
def starts_with_sql(sql: Sql, text: Term, pattern: Search) -> str:
    if pattern.literal:
        return f"{sql.pick('starts_with', spark='startswith')}({text}, {pattern.literal})"
    return sql.has(text, pattern.between("^"))


@operator("{text} ends with {pattern}", cost=1.45)
def ends_with(text: str, pattern: Pattern) -> bool:
    """Whether the last match is at the end."""
    if pattern.literal and is_simple(text):
        return text.endswith(pattern.literal)
    return any(stop == len(text) for _, stop in pattern.spans(text)[-1:])


@in_sql(ends_with, can_fail=False)
def ends_with_sql(sql: Sql, text: Term, pattern: Search) -> str:
    if pattern.literal:
        both = f"{text}, {pattern.literal}"
        postgres = f"right({text}, length({pattern.literal})) = {pattern.literal}"
        return sql.pick(duckdb=f"ends_with({both})", postgres=postgres, spark=f"endswith({both})")
    runs = (each.source for name, each in CLASSES.items() if name not in ("number", "email"))
    if pattern.source in runs:  # No earlier match can take a part of a run from the last.
        return sql.has(text, pattern.between("", r"\Z"))
    return f"{edge_sql(sql, text, pattern, -1, end=True)} = length({text})"


@operator("{text} is just {pattern}", cost=1.3)
def is_(text: str, pattern: Pattern) -> bool:
    """Whether the pattern matches the whole text."""
    return pattern.compiled.fullmatch(text, timeout=pattern.timeout) is not None


@in_sql(is_, can_fail=False)
def is_sql(sql: Sql, text: Term, pattern: Search) -> str:
    if pattern.literal:
        return f"{text} = {pattern.literal}"
    return sql.has(text, pattern.between("^", r"\Z"))


MOST_WORDS_ASKED = 12
LONGEST_ASKED = 300
"""Characters of a text that are looked at for something to ask about."""

ASKED_MARK, ASKED_FORM = Choice("asked mark", 0.0), Choice("asked form", 2.2)
ASKED_WORD, ASKED_DIGITS = Choice("asked word", 1.6), Choice("asked digits", 2.6)
ASKED_NUMBER = Choice("asked number", 3.6)  # Or a short word: either is often there by chance.
ASKED_MARKER = Choice("asked marker", 0.6)  # A cell that says that it is empty, such as "NA".
IN_ANY_CASE = Choice("in any case", 2.6)
ASKED_CLASSES = {
    "digits": 0.0,
    "letters": 0.0,
    "email": 0.0,
    "number": 0.9,
    "uppercase": 1.0,
    "lowercase": 1.0,
}
CLASS_AT_AN_END = 0.5
"""More than for the class anywhere."""
MARKER = lazy_re(r"(?i)\s*(?:#?n/?a|n\.a\.|nan|null|none|nil|unknown|tbd|-+|\?+|—|\\n)\s*")
_ASKED_WORD = lazy_re(r"[^\W\d_]+|\d+")


@lru_cache(maxsize=4096)
def _question(name: str, choice: Choice, *arguments: Expr | str | int) -> Step:
    return step(call(name, IT, *arguments), choice)


@forward(contains, contains_at_least, starts_with, ends_with, is_)
def _what_the_examples_have(seen: Seen[str]) -> Iterator[Step]:
    for name, cost in ASKED_CLASSES.items():
        yield _question("contains", Choice(name, cost), NAMED[name].expr)
        for asked in "starts_with", "ends_with", "is":
            yield _question(asked, Choice(name, cost + CLASS_AT_AN_END), NAMED[name].expr)
    texts = [text[:LONGEST_ASKED] for text in (*seen.values, *seen.others)]
    rows_with = Counter(word for text in texts for word in set(_ASKED_WORD.findall(text.lower())))
    for text in filter(None, texts[: len(seen.values)]):
        yield from _about_marks(text)
        yield from _about_words(text, rows_with)


def _about_marks(text: str) -> Iterator[Step]:
    if MARKER.fullmatch(text):
        yield _question("is", ASKED_MARKER, text)
    for mark in dict.fromkeys(c for c in text if not c.isalnum()):
        yield _question("contains", ASKED_MARK, mark)
        yield _question("contains_at_least", ASKED_MARK, mark, max(text.count(mark), 2))
        if text.startswith(mark):
            yield _question("starts_with", ASKED_MARK, mark)
        if text.endswith(mark):
            yield _question("ends_with", ASKED_MARK, mark)
    for name in "digits", "letters":
        if (count := len(NAMED[name].pattern.spans(text))) > 1:
            yield _question("contains_at_least", Choice(name, 0.2), NAMED[name].expr, count)
    for form in forms_of(text):
        yield _question("is", ASKED_FORM, form.expr)


def _about_words(text: str, rows_with: Counter[str]) -> Iterator[Step]:
    words, half = _ASKED_WORD.findall(text), MOST_WORDS_ASKED // 2
    for word in dict.fromkeys([*words[:half], *words[-half:]]):
        if word.isdecimal() and len(word) > 1:
            for asked in "contains", "starts_with":
                yield _question(asked, ASKED_DIGITS, Regex(rf"\d{{{len(word)}}}"))
        if rows_with[word.lower()] < 2:  # It would only memorise its example.
            continue
        choice = ASKED_NUMBER if word.isdecimal() else ASKED_WORD
        yield _question("contains", ASKED_NUMBER if len(word) < 3 else choice, word)
        if word.isalpha():
            yield _question("contains", IN_ANY_CASE, Regex(rf"(?i)\b{word.lower()}\b"))
        if text.startswith(word):
            yield _question("is" if text == word else "starts_with", choice, word)
        elif text.endswith(word):
            yield _question("ends_with", choice, word)


ASKED_COLUMN = Choice("asked column", 1.0)
_ABOUT_ANOTHER = [
    step(call(name, IT, OTHER), ASKED_COLUMN)
    for name in ("is", "contains", "starts_with", "ends_with")
]


@forward(is_)
def _what_another_has(seen: Seen[str], other: Seen[str]) -> Iterator[Step]:
    yield from _ABOUT_ANOTHER
