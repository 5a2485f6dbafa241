"""Operators that change some parts of a text and keep the rest."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from likeso.language.characters import common_start
from likeso.language.operators.failure import Failure, check_length
from likeso.language.operators.patterns import Pattern
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, ITEM, OTHER, Choice, Seen, Step, forward, loop, step
from likeso.language.operators.text.extract import fields_in, fields_in_sql, matches_in
from likeso.language.operators.text.keys import BRACKETS
from likeso.language.operators.text.landmarks import (
    NAMED,
    any_of,
    escaped,
    forms_of,
    separators_among,
)
from likeso.language.operators.text.lists import LONGEST_CHUNK, MOST_SEPARATORS, every_nth
from likeso.language.sql import Caveat, Search, Sql, Term, caveats, in_sql
from likeso.language.tree import Each, Expr, Name, Regex, Table, call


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
OF_ONE_LETTER = Choice("of one letter", 5.0)
AFFIX_LETTER = 0.5
_REPLACED_CLASSES = ("spaces", "symbols", "digits", "lowercase", "uppercase", "letters")


@lru_cache(maxsize=4096)
def _substitution(old: str | Expr, new: str, choice: Choice | None = None) -> Step:
    return step(call("replace", IT, old, new) if new else call("remove", IT, old), choice)


def _occurrences(texts: Sequence[str], part: str) -> int:
    return sum(text.count(part) for text in texts)


@forward(replace, remove)
def _separators_and_classes(seen: Seen[str]) -> Iterator[Step]:
    """What the outputs have less of goes, or becomes what they have more of."""
    values, outputs = seen.values, seen.outputs
    olds = separators_among(values, 3 * MOST_SEPARATORS)
    olds = [old for old in olds if _occurrences(outputs, old) < _occurrences(values, old)]
    news = separators_among(outputs, MOST_SEPARATORS)
    gone = [old for old in olds if len(old) == 1 and not _occurrences(outputs, old)]
    for new in ["", *news]:
        is_new = not new or _occurrences(outputs, new) > _occurrences(values, new)
        for old in olds[: MOST_SEPARATORS + 1]:
            if is_new or (old != new and len(olds) < 4):
                yield _substitution(old, new)
        if is_new:
            yield from (_substitution(Name(name), new, OF_A_CLASS) for name in _REPLACED_CLASSES)
            if 1 < len(gone) < 6:
                yield _substitution(Regex(any_of(gone)), new, OF_SOME_MARKS)
    for opening, closing in BRACKETS:
        if opening != closing and opening in olds:
            both = f"{escaped(opening)}[^{escaped(opening + closing)}]*{escaped(closing)}"
            yield from (_substitution(Regex(lead + both), "", OF_BRACKETS) for lead in ("", r"\s*"))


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
        yield _substitution(Regex("|".join(found)), "", OF_AN_AFFIX._replace(cost=cost))
    if all(value.startswith("0") for value in seen.values[:1]) and seen.outputs[0][:1] != "0":
        yield _substitution(Regex(r"^0+(?=\d)"), "", OF_SOME_MARKS)


def _is_apart(affix: str, stem: str, follows: int) -> bool:
    """Whether it is no part of a word that it touches."""
    touching = stem[-1:] + affix[:1] if follows else affix[-1:] + stem[:1]
    return not (touching.isalpha() or touching.isdecimal())


@forward(remove)
def _by_place(seen: Seen[str]) -> Iterator[Step]:
    """Every n-th character, and repeats of a character."""
    text, output = seen.values[0], seen.outputs[0]
    if not 2 < len(output) < len(text) < 200:
        return
    if re.sub(r"(.)\1+", r"\1", text) == output:
        yield _substitution(Regex(r"(.)(?=\1)"), "", OF_A_PLACE)
    for size in range(2, LONGEST_CHUNK + 1):
        if abs(len(text) * (size - 1) / size - len(output)) < 1 and text.isalnum():
            yield from (_substitution(every_nth(size, n), "", OF_A_PLACE) for n in range(size))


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
            yield _substitution(Regex(source), output[changed[0]], MASKED)


_WITHOUT_OTHER = step(call("remove", IT, OTHER), OF_A_COLUMN)


@forward(remove, replace)
def _another_column(seen: Seen[str], other: Seen[str]) -> Iterator[Step]:
    text, part, output = seen.values[0], other.values[0], seen.outputs[0]
    if part and part != text and part in text:
        yield _WITHOUT_OTHER
        yield from (step(call("split", IT, OTHER, n), OF_LETTERS) for n in (0, -1))
        head, *_, tail = text.split(part)
        size, rest = divmod(len(output) - len(text), text.count(part))
        new = output[len(head) : len(head) + len(part) + size]
        if new and not rest and output.startswith(head) and output.endswith(tail):
            yield step(call("replace", IT, OTHER, new), OF_A_COLUMN)


@lru_cache(maxsize=256)
def _words_finder(words: tuple[str, ...]) -> "regex.Pattern[str]":
    """A key that ends in a mark needs no boundary there."""
    edge = r"(?:(?<![\p{L}\p{N}\p{M}])|(?![\p{L}\p{N}\p{M}]))"
    return regex.compile(rf"{edge}\L<words>{edge}", words=[word for word in words if word])


@operator("{text} with whole words replaced by {table}", cost=1.6)
def replace_words(text: str, table: dict[str, str | None]) -> str:
    """Each key of the table replaced by its entry, all at once, where it stands as whole words."""
    check_length(len(text) + max(map(len, filter(None, table.values())), default=0))
    replaced = _words_finder(tuple(table)).sub(lambda word: table[word[0]] or "", text)
    check_length(len(replaced))
    return replaced


@in_sql(replace_words, can_fail=False)
def replace_words_sql(sql: Sql, text: Term, table: dict[str, str | None]) -> str:
    """The text is cut into keys, other words and other characters, and each is looked up."""
    sql.differs(caveats.CLUSTERS)
    keys = sorted(filter(None, table), key=len, reverse=True)
    phrases = [key for key in keys if not key.isalnum()]
    rest = r"[\p{L}\p{N}]*"
    options = [regex.escape(key) + rest * key[-1].isalnum() for key in phrases]
    for key in phrases:
        if key[-1].isalnum() and any(other in key for other in keys if other != key):
            sql.differs(
                Caveat(
                    "a longer word at the end of a key that holds another",
                    regex.escape(key) + r"\w",
                )
            )
    pieces = sql.every(text, "|".join([*options, r"[\p{L}\p{N}]+", r"[^\p{L}\p{N}]"]))
    entries = [(key, sql.text(table[key] or "")) for key in keys]
    return sql.join(
        sql.each(pieces, "word", lambda word: sql.switch(word, entries, otherwise=word))
    )


_WORD_OR_MARK = re.compile(r"[^\W_]+|\S")
LONGEST_CHANGE = 4
"""Words or characters."""
MOST_LETTER_CHANGES = 5
SHARED_WORD, LONE_WORD = 2.0, 6.0
"""What an entry costs: more if no other row has its key, since it then only memorises."""
SHORT_FORM_SHARE = 0.4
"""Of that, for an abbreviation or what one stands for."""


def _changes(old: Sequence[str], new: Sequence[str]) -> list[tuple[slice, slice]] | None:
    """Short stretches in which two sequences differ, in one pass; `None` if they fall apart."""
    found, a, b = [], 0, 0
    shifts = [(i, j) for i in range(LONGEST_CHANGE + 1) for j in range(LONGEST_CHANGE + 1)][1:]
    shifts.sort(key=lambda shift: (max(shift), abs(shift[0] - shift[1])))
    while a < len(old) or b < len(new):
        if old[a : a + 1] == new[b : b + 1]:
            a, b = a + 1, b + 1
            continue
        for i, j in shifts:
            within = a + i <= len(old) and b + j <= len(new)
            if within and old[a + i : a + i + 1] == new[b + j : b + j + 1]:
                found.append((slice(a, a + i), slice(b, b + j)))
                a, b = a + i, b + j
                break
        else:
            return None
    return found


def _changed_words(text: str, output: str) -> dict[str, str] | None:
    old, new = list(_WORD_OR_MARK.finditer(text)), list(_WORD_OR_MARK.finditer(output))
    changes = _changes([word[0] for word in old], [word[0] for word in new])
    table = {}
    for was, now in changes or ():
        if was.start == was.stop:  # Something is added, and so belongs to the word before it.
            was, now = slice(was.start - 1, was.stop), slice(now.start - 1, now.stop)
        if was.start < 0 or len(old[was]) == len(old):
            return None
        pairs = [(old[was], new[now])]
        if len(old[was]) == len(new[now]):
            pairs = [([one], [other]) for one, other in zip(old[was], new[now], strict=True)]
        for ones, others in pairs:
            key = text[ones[0].start() : ones[-1].end()]
            table[key] = output[others[0].start() : others[-1].end()] if others else ""
    return None if changes is None else table


@forward(replace_words)
def _words_that_change(seen: Seen[str]) -> Iterator[Step]:
    table: dict[str, str] = {}
    for text, output in zip(seen.values, seen.outputs, strict=True):
        if not len(output) / 4 < len(text) < 4 * len(output):
            return
        if (changed := _changed_words(text, output)) is None:
            return
        table |= changed
    if not any(map(str.isalpha, "".join(table))) or any(map(str.isdecimal, "".join(table))):
        return
    rows = [*seen.values, *seen.others]
    if all(key.lower() == entry.lower() for key, entry in table.items()):
        return
    entries = Choice("entries", sum(_entry_cost(key, entry, rows) for key, entry in table.items()))
    replaced = call("replace_words", IT, Table(tuple(table.items())))
    yield step(replaced, entries)
    if any(" ".join(text.split()) != text for text in seen.values) or not all(table.values()):
        yield from (step(call(tidying, replaced), entries) for tidying in ("trim", "squeeze"))


def _entry_cost(key: str, entry: str, rows: Sequence[str]) -> float:
    short, long = sorted((key.lower().strip("."), entry.lower().strip(".")), key=len)
    is_short_form = short[:1] == long[:1] and len(short) + 1 < len(long) and set(short) <= set(long)
    cost = SHARED_WORD if _occurrences(rows, key) > 1 else LONE_WORD
    return cost * (SHORT_FORM_SHARE if is_short_form else 1) + SHARED_WORD * (key + entry).count(
        " "
    )


@forward(replace, remove)
def _letters_that_change(seen: Seen[str]) -> Iterator[Step]:
    """Wherever they stand, such as `ü` by `ue`."""
    table: dict[str, str] = {}
    for text, output in zip(seen.values, seen.outputs, strict=True):
        if not len(output) / 2 < len(text) < min(2 * len(output), 200):
            return
        if (changes := _changes(text, output)) is None:
            return
        for was, now in changes:
            same = len(text[was]) == len(output[now])
            table |= zip(text[was], output[now], strict=True) if same else {text[was]: output[now]}
    table = {old: new for old, new in table.items() if old and old.lower() != new.lower()}
    if not any(table.values()) and len(gone := set("".join(table))) > 1:
        table = dict.fromkeys(sorted(gone), "")
    for old, new in table.items() if len(table) <= MOST_LETTER_CHANGES else ():
        is_gone = _occurrences(seen.outputs, old) <= _occurrences(seen.outputs, new) * (old in new)
        is_shared = _occurrences(seen.values, old) > 1
        if not is_gone or max(len(old), len(new)) > 2:
            continue
        if is_shared or not any(map(str.isdecimal, old + new)):
            is_plain = old.isascii() and any(map(str.isalnum, old))
            choice = OF_LETTERS if is_shared else OF_ONE_LETTER
            yield _substitution(old, new, choice if is_plain else None)


@operator("{text} with each {pattern} replaced in turn by {items}", cost=2.4)
def replace_each(text: str, pattern: Pattern, items: list[str]) -> str:
    """The first match replaced by the first item, and so on. A `null` item removes its match."""
    first, *kept = fields_in(text, pattern)
    if len(kept) != len(items):
        raise Failure("there is not one item for each match")
    return first + "".join((new or "") + rest for new, rest in zip(items, kept, strict=True))


@in_sql(replace_each)
def replace_each_sql(sql: Sql, text: Term, pattern: Search, items: Term) -> str:
    def woven(parts: Term) -> str:
        def pair(at: Term) -> str:
            new = f"coalesce({sql.item_at(items, at.sql)}, {sql.text('')})"
            return sql.concat(sql.item_at(parts, at.sql), new)

        joined = sql.join(sql.each(sql.places(parts), "at", pair))
        return sql.when(f"{sql.count(parts)} = {sql.count(items)} + 1", joined)

    return sql.let("parts", fields_in_sql(sql, text, pattern), woven)


@loop(replace_each)
def _match_by_match(seen: Seen[str]) -> Iterator[tuple[Step, list[tuple[str, str]]]]:
    first = seen.values[0]
    start = len(common_start(first, seen.outputs[0]))
    forms = [form for word in _stretches(first, start) for form in forms_of(word)[:1]]
    for landmark in [*(NAMED[name] for name in ("digits", "number", "letters", "email")), *forms]:
        pairs: list[tuple[str, str]] = []
        for text, output in zip(seen.values, seen.outputs, strict=True):
            if (news := _between(fields_in(text, landmark.pattern), output)) is None:
                break
            pairs += zip(matches_in(text, landmark.pattern), news, strict=True)
        else:
            if len(pairs) > 1 and any(old != new for old, new in pairs):
                items = Each(ITEM.name, call("matches", IT, landmark.expr), ITEM)
                yield step(call("replace_each", IT, landmark.expr, items), landmark.choice), pairs


def _stretches(text: str, at: int) -> list[str]:
    """The word round an offset, without the marks at its ends."""
    word = text[text.rfind(" ", 0, at + 1) + 1 :].partition(" ")[0]
    return [word.strip(".,;:!?()")] if word != text else []


def _between(kept: list[str], output: str) -> list[str] | None:
    """What an output has between some texts that it must hold in this order."""
    first, *inner = kept
    if not inner or not any(kept) or not (output.startswith(first) and output.endswith(inner[-1])):
        return [] if kept == [output] else None
    at, end, found = len(first), len(output) - len(inner[-1]), []
    for text in inner[:-1]:
        if (stop := output.find(text, at + 1, end)) < 0:
            return None
        found.append(output[at:stop])
        at = stop + len(text)
    return [*found, output[at:end]] if at < end else None
