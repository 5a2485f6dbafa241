"""Replacing or removing every match of a pattern."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from likeso.language.operators.failure import check_length
from likeso.language.operators.patterns import CLASSES, Pattern
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, OTHER, Choice, Seen, Step, forward, step
from likeso.language.operators.text.extract import fields_in
from likeso.language.operators.text.keys import BRACKETS
from likeso.language.operators.text.landmarks import (
    any_of,
    escaped,
    separators_among,
)
from likeso.language.operators.text.lists.making import LONGEST_CHUNK, MOST_SEPARATORS, every_nth
from likeso.language.sql import Search, Sql, Term, in_sql
from likeso.language.tree import Expr, If, Name, Regex, call


@operator("{text} with each {pattern} replaced by {new}", cost=2.0)
def replace(text: str, pattern: Pattern, new: str) -> str:
    """Every match replaced by a text, which is taken as it stands."""
    kept = fields_in(text, pattern)
    check_length(len(new) * (len(kept) - 1) + len(text))
    return new.join(kept)


@in_sql(replace, can_fail=False)
def replace_sql(sql: Sql, text: Term, pattern: Search, new: Term) -> str:
    if pattern.literal and (pattern.literal.constant or new.constant == ""):
        return f"replace({text}, {pattern.literal}, {new})"
    if new.constant is None:
        return sql.join(sql.split(text, pattern), new)
    return sql.replace(text, pattern, [new.constant])


@operator("{text} without any {pattern}", cost=1.8)
def remove(text: str, pattern: Pattern) -> str:
    """The text without its matches."""
    return "".join(fields_in(text, pattern))


@in_sql(remove, can_fail=False)
def remove_sql(sql: Sql, text: Term, pattern: Search) -> str:
    return replace_sql(sql, text, pattern, sql.text(""))


OF_A_CLASS, OF_SOME_MARKS = Choice("of a class", 0.2), Choice("of some marks", 0.9)
OF_BRACKETS, OF_AN_AFFIX = Choice("of brackets", 0.7), Choice("of an affix", 0.0)
OF_A_PLACE, OF_LETTERS = Choice("of a place", 2.2), Choice("of letters", 2.5)
OF_A_COLUMN, MASKED = Choice("of a column", 0.5), Choice("masked", 1.0)
PLACEHOLDER = Choice("placeholder", 4.0)
AFFIX_LETTER = 0.5
FEW_SEPARATORS = 3
"""Where no more than these go, each is tried as any separator of the outputs."""
MOST_IN_A_SET = 5
LONGEST_COMPARED = 200
"""A text is compared with its output character by character only if it is shorter than this."""
_HIDDEN_CLASSES = ("digits", "number", "email")
_REPLACED_CLASSES = ("spaces", "symbols", "digits", "lowercase", "uppercase", "letters")


@lru_cache(maxsize=4096)
def substitution_step(old: str | Expr, new: str, choice: Choice | None = None) -> Step:
    return step(call("replace", IT, old, new) if new else call("remove", IT, old), choice)


def occurrences(texts: Sequence[str], part: str) -> int:
    return sum(text.count(part) for text in texts)


@forward(replace, remove)
def _separators_and_classes(seen: Seen[str]) -> Iterator[Step]:
    """What the outputs have less of goes, or becomes what they have more of."""
    values, outputs = seen.values, seen.outputs
    olds = separators_among(values, 3 * MOST_SEPARATORS)
    olds = [old for old in olds if occurrences(outputs, old) < occurrences(values, old)]
    news = separators_among(outputs, MOST_SEPARATORS)
    gone = [old for old in olds if len(old) == 1 and not occurrences(outputs, old)]
    for new in ["", *news]:
        is_new = not new or occurrences(outputs, new) > occurrences(values, new)
        for old in olds[: MOST_SEPARATORS + 1]:
            if is_new or (old != new and len(olds) <= FEW_SEPARATORS):
                yield substitution_step(old, new)
        if is_new:
            yield from (
                substitution_step(Name(name), new, OF_A_CLASS) for name in _REPLACED_CLASSES
            )
            if 1 < len(gone) <= MOST_IN_A_SET:
                yield substitution_step(Regex(any_of(gone)), new, OF_SOME_MARKS)
    for opening, closing in BRACKETS:
        if opening != closing and opening in olds:
            both = f"{escaped(opening)}[^{escaped(opening + closing)}]*{escaped(closing)}"
            yield from (
                substitution_step(Regex(lead + both), "", OF_BRACKETS) for lead in ("", r"\s*")
            )


@forward(replace)
def _placeholders(seen: Seen[str]) -> Iterator[Step]:
    """Each number or address becomes one and the same word, such as `<id>`."""
    for name in _HIDDEN_CLASSES:
        found = [fields_in(value, CLASSES[name]) for value in seen.values]
        kept, output = max(zip(found, seen.outputs, strict=True), key=lambda pair: len(pair[0]))
        new = _joiner(kept, output) if any(map(str.isalpha, "".join(kept))) else None
        if new and not any(map(str.isdecimal, new)) and (kept[2:] or not new.strip().isalpha()):
            yield substitution_step(Name(name), new, PLACEHOLDER)


def _joiner(parts: Sequence[str], whole: str) -> str | None:
    """The text that, set between the parts, makes the whole."""
    size = (len(whole) - sum(map(len, parts))) // max(len(parts) - 1, 1)
    between = whole[len(parts[0]) : len(parts[0]) + size]
    return between if parts[1:] and between.join(parts) == whole else None


@forward(remove)
def _optional_affixes(seen: Seen[str]) -> Iterator[Step]:
    """A start or an end that some rows have and others lack, whether it is added or dropped."""
    pairs = list(zip(seen.values, seen.outputs, strict=True))
    whole = [value for value, output in pairs if value == output]
    found: dict[str, None] = {}
    for value, output in pairs if whole else ():
        short, long = sorted((value, output), key=len)
        start, inside, end = long.partition(short or "\0")
        start, end = (each * _is_apart(each, short, at) for at, each in enumerate((start, end)))
        if inside and start and (long is value or any(each.startswith(start) for each in whole)):
            found[f"^{escaped(start)}"] = None
        if inside and end and (long is value or any(each.endswith(end) for each in whole)):
            found[f"{escaped(end)}$"] = None
    if found:
        spelled = sum(map(str.isalnum, "".join(found)))
        is_dropped = any(len(output) < len(value) for value, output in pairs)
        cost = (len(found) - 1) * OF_LETTERS.cost + spelled * AFFIX_LETTER * is_dropped
        yield substitution_step(Regex("|".join(found)), "", OF_AN_AFFIX._replace(cost=cost))
    if seen.values[0].startswith("0") and seen.outputs[0][:1] != "0":
        yield substitution_step(Regex(r"^0+(?=\d)"), "", OF_SOME_MARKS)


def _is_apart(affix: str, stem: str, follows: int) -> bool:
    """Whether it is no part of a word that it touches."""
    touching = stem[-1:] + affix[:1] if follows else affix[-1:] + stem[:1]
    return not (touching.isalpha() or touching.isdecimal())


@forward(remove)
def _by_place(seen: Seen[str]) -> Iterator[Step]:
    """Every n-th character, and repeats of a character."""
    text, output = seen.values[0], seen.outputs[0]
    if not 2 < len(output) < len(text) < LONGEST_COMPARED:
        return
    if re.sub(r"(.)\1+", r"\1", text) == output:
        yield substitution_step(Regex(r"(.)(?=\1)"), "", OF_A_PLACE)
    for size in range(2, LONGEST_CHUNK + 1):
        if abs(len(text) * (size - 1) / size - len(output)) < 1 and text.isalnum():
            yield from (substitution_step(every_nth(size, n), "", OF_A_PLACE) for n in range(size))


@forward(replace)
def _masks(seen: Seen[str]) -> Iterator[Step]:
    """One character in the place of many, but for some at the start, at the end or past a mark."""
    text, output = seen.values[0], seen.outputs[0]
    if len(text) != len(output) or not any(mask * 2 in output for mask in "*xX#•"):
        return
    changed = [at for at in range(len(text)) if text[at] != output[at]]
    if len({output[at] for at in changed}) != 1:
        return
    head, tail = text[: changed[0]], text[changed[-1] + 1 :]
    for kind, other in (".", ""), (r"\d", r"\D*"), (r"\w", r"\W*"), (r"\p{L}", r"\P{L}*"):
        first, last = len(regex.findall(kind, head)), len(regex.findall(kind, tail))
        behind = f"(?<=(?:{kind}{other}){{{first}}})" if first else ""
        aheads = [f"(?=(?:{other}{kind}){{{last}}})" if last else ""]
        if stop := regex.match(r"(\w*)(\W)", tail):
            aheads.append(f"(?=.{{{len(stop[1])},}}{escaped(stop[2])})")
        for ahead in aheads:
            source = (behind + kind + ahead).replace("(?:.)", ".")
            yield substitution_step(Regex(source), output[changed[0]], MASKED)


def _unless_blank(expr: Expr, choice: Choice) -> Step:
    """An empty pattern would match everywhere."""
    return step(If(call("is_blank", OTHER), IT, expr), choice)


_WITHOUT_OTHER = step(call("remove", IT, OTHER), OF_A_COLUMN)


@forward(remove, replace)
def _another_column(seen: Seen[str], other: Seen[str]) -> Iterator[Step]:
    text, part, output = seen.values[0], other.values[0], seen.outputs[0]
    if part and part != text and part in text:
        yield _WITHOUT_OTHER
        yield from (_unless_blank(call("split", IT, OTHER, n), OF_LETTERS) for n in (0, -1))
        if new := _joiner(text.split(part), output):
            yield _unless_blank(call("replace", IT, OTHER, new), OF_A_COLUMN)
