"""Joining a list into a text, and learning what is done to each item on the way."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from likeso.language.characters import common_end, common_start
from likeso.language.operators.failure import check_length
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, ITEM, Choice, Seen, Step, forward, loop, step
from likeso.language.operators.text.landmarks import separators_among
from likeso.language.operators.text.lists.making import (
    MOST_SEPARATORS,
    present,
    present_sql,
)
from likeso.language.sql import Sql, Term, in_sql
from likeso.language.tree import Each, call


@operator("{items}, joined by {separator}", cost=0.8)
def join(items: list[str], separator: str, last: str = "") -> str:
    """The items with a separator between them, or `last` before the last one. Blank and `null`
    items are skipped."""
    kept = present(items)
    check_length(sum(map(len, kept)) + len(separator) * len(kept) + len(last))
    if last and len(kept) > 1:
        return separator.join(kept[:-1]) + last + kept[-1]
    return separator.join(kept)


@in_sql(join, can_fail=False)
def join_sql(sql: Sql, items: Term, separator: Term, last: str = "") -> str:
    def with_last(kept: Term) -> str:
        apart = sql.concat(
            sql.join(sql.slice(kept, 0, -2), separator), sql.text(last), sql.item(kept, -1)
        )
        return sql.case((f"{sql.count(kept)} > 1", apart), otherwise=sql.join(kept, separator))

    kept = present_sql(sql, items)
    return sql.let("kept", kept, with_last) if last else sql.join(kept, separator)


LAST_SEPARATOR = Choice("last separator", 1.5)
_CONJUNCTION = lazy_regex(r"(?r),? (?:\p{L}{1,4}|&) \Z")


@lru_cache(maxsize=1024)
def _join_step(*separators: str) -> Step:
    return step(call("join", IT, *separators), LAST_SEPARATOR if separators[1:] else None)


@forward(join)
def _with_the_outputs_separators(seen: Seen[list[str]]) -> Iterator[Step]:
    """What stands between two neighbouring items in an output."""
    found: dict[str, None] = {}
    lasts: dict[str, None] = {}
    for items, output in zip(map(present, seen.values), seen.outputs, strict=True):
        lowered = output.lower()
        for separator in ["", *separators_among([output], MOST_SEPARATORS)] if items[1:] else ():
            if any(separator.join(items[at : at + 2]).lower() in lowered for at in _firsts(items)):
                found[separator] = None
        if items[1:] and (word := _CONJUNCTION.search(output.rpartition(items[-1])[0])):
            lasts[word[0]] = None
    yield from map(_join_step, found)
    yield from (_join_step(each, last) for last in lasts for each in found or [", "])


def _firsts(items: list[str]) -> range:
    return range(min(len(items) - 1, 4))


@loop(join)
def _item_by_item(seen: Seen[list[str]]) -> Iterator[tuple[Step, list[tuple[str, str]]]]:
    """Pairs the items with those of the output, with or without what all outputs end in."""
    lists = list(map(present, seen.values))
    shortest = 2 if lists[1:] else 3  # Two items of one example are as well written out.
    if max(map(len, lists)) < shortest:
        return
    for outputs in dict.fromkeys([tuple(seen.outputs), _without_affixes(seen.outputs)]):
        for separator in [*separators_among(outputs, MOST_SEPARATORS), ""]:
            wanted = [
                _items_of(each, separator, len(i)) for each, i in zip(outputs, lists, strict=True)
            ]
            if list(map(len, wanted)) == list(map(len, lists)) and wanted != lists:
                pairs = [
                    pair
                    for both in zip(lists, wanted, strict=True)
                    for pair in zip(*both, strict=True)
                ]
                yield step(call("join", Each(ITEM.name, IT, ITEM), separator)), pairs


def _without_affixes(outputs: Sequence[str]) -> tuple[str, ...]:
    start = common_start(*outputs) if outputs[1:] else ""
    end = common_end(*outputs)[::-1]
    start, end = regex.sub(r"(?r)\w++\Z", "", start), regex.sub(r"\w.*", "", end)
    return tuple(each[len(start) : len(each) - len(end)] for each in outputs)


def _items_of(output: str, separator: str, count: int) -> list[str]:
    """Items that are run together start with capitals, or are all of one length."""
    if separator:
        return present(output.split(separator))
    if len(words := regex.findall(r"\p{Lu}\P{Lu}*", output)) == count and output[:1].isupper():
        return words
    size = len(output) // max(count, 1)
    return [output[at : at + size] for at in range(0, len(output), size)] if size else []
