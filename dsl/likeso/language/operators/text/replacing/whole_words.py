"""Several replacements at once, learned from where a text and its output differ."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from likeso.language.operators.failure import check_length
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.operators.text.replacing.substitution import (
    LONGEST_COMPARED,
    OF_LETTERS,
    occurrences,
    remove,
    replace,
    substitution_step,
)
from likeso.language.sql import Caveat, Sql, Term, caveats, in_sql
from likeso.language.tree import Table, call


@lru_cache(maxsize=256)
def _words_finder(words: tuple[str, ...]) -> "regex.Pattern[str]":
    """A key that ends in a mark needs no boundary there. None starts after a word's apostrophe."""
    edge = r"(?:(?<![\p{L}\p{N}\p{M}])|(?![\p{L}\p{N}\p{M}]))"
    return regex.compile(rf"(?<!\p{{L}}['’]){edge}\L<words>{edge}", words=list(filter(None, words)))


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
    any_key = "|".join(map(regex.escape, filter(None, table))) or "(*FAIL)"
    sql.differs(Caveat("a key right after a word's apostrophe", rf"\p{{L}}['’](?:{any_key})"))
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


_WORD_OR_MARK = lazy_re(r"[^\W_]+|\S")
LONGEST_CHANGE = 4
"""Words or characters."""
MOST_LETTER_CHANGES = 5
MOST_GROWTH = 4
"""Replacing words makes a text at most this many times longer, or shorter."""
OF_ONE_LETTER = Choice("of one letter", 5.0)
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
        if not len(output) / MOST_GROWTH < len(text) < MOST_GROWTH * len(output):
            return
        if (changed := _changed_words(text, output)) is None:
            return
        table |= changed
    if not any(map(str.isalpha, "".join(table))) or any(map(str.isdecimal, "".join(table))):
        return
    kept = (
        word for text in seen.values for word in _WORD_OR_MARK.findall(text) if word not in table
    )
    if not any(map(str.isalpha, kept)):  # Then it is a look-up, which must fail on a new word.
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
    cost = SHARED_WORD if occurrences(rows, key) > 1 else LONE_WORD
    return cost * (SHORT_FORM_SHARE if is_short_form else 1) + SHARED_WORD * (key + entry).count(
        " "
    )


@forward(replace, remove)
def _letters_that_change(seen: Seen[str]) -> Iterator[Step]:
    """Wherever they stand, such as `ü` by `ue`."""
    table: dict[str, str] = {}
    for text, output in zip(seen.values, seen.outputs, strict=True):
        if not len(output) / 2 < len(text) < min(2 * len(output), LONGEST_COMPARED):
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
        is_gone = occurrences(seen.outputs, old) <= occurrences(seen.outputs, new) * (old in new)
        is_shared = occurrences(seen.values, old) > 1
        if not is_gone or max(len(old), len(new)) > 2:
            continue
        if is_shared or not any(map(str.isdecimal, old + new)):
            is_plain = old.isascii() and any(map(str.isalnum, old))
            choice = OF_LETTERS if is_shared else OF_ONE_LETTER
            yield substitution_step(old, new, choice if is_plain else None)
