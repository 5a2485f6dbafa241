"""Operators that make a list of a text, change the list, and make a text of it again."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

import regex

from likeso.language.characters import common_end, common_start
from likeso.language.operators.failure import check_length
from likeso.language.operators.patterns import Pattern
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, ITEM, Choice, Seen, Step, forward, loop, step
from likeso.language.operators.text import landmarks
from likeso.language.operators.text.case import lower_sql
from likeso.language.operators.text.conditions import MARKER
from likeso.language.operators.text.extract import fields_in, fields_in_sql, matches_in, nth
from likeso.language.operators.text.keys import BRACKETS
from likeso.language.operators.text.landmarks import NAMED, escaped, separators_among
from likeso.language.operators.text.spacing import trim_sql
from likeso.language.sql import Caveat, Search, Sql, Term, caveats, in_sql
from likeso.language.tree import Each, Expr, Regex, call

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
def _list_step(name: str, pattern: Expr, choice: Choice) -> Step:
    return step(call(name, IT, pattern), choice)


@forward(parts)
def _at_each_separator(seen: Seen[str]) -> Iterator[Step]:
    separators = separators_among(seen.values, MOST_SEPARATORS)
    for each in map(landmarks.literal_landmark, separators):
        yield _list_step("parts", each.expr, each.choice)
    marks = [each for each in separators if each in (",", ";", "|", "/")]
    for source in [*map(escaped, marks), *[landmarks.any_of(marks)] * (len(marks) > 1)]:
        yield _list_step("parts", Regex(rf"\s*{source}\s*"), LOOSE_SEPARATOR)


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
_KEY_AT_THE_END = regex.compile(r"""(?r)\p{L}{1,20}+["']? ?[=:] ?["']?\Z""")


@forward(matches)
def _of_each_class(seen: Seen[str]) -> Iterator[Step]:
    for name in _LISTED_CLASSES:
        yield _list_step("matches", NAMED[name].expr, NAMED[name].choice)
    yield _list_step("matches", Regex(r"\X"), EACH_CHARACTER)
    for opening, closing in BRACKETS:
        if opening != closing and seen.values[0].count(opening) > 1:
            inside = (
                f"(?<={escaped(opening)})[^{escaped(opening + closing)}]*(?={escaped(closing)})"
            )
            yield _list_step("matches", Regex(inside), IN_BRACKETS)


@forward(matches)
def _like_the_outputs_items(seen: Seen[str]) -> Iterator[Step]:
    """A pattern for what the output lists, by the shape of its first item or the sign or key
    before it."""
    text, output = seen.values[0], seen.outputs[0]
    for separator in separators_among([output], MOST_SEPARATORS):
        first, *rest = output.split(separator, 3)[:3]
        if first and all(each in text for each in (first, *rest)):
            for form in landmarks.forms_of(first):
                yield _list_step("matches", form.expr, form.choice)
            sign = text[: text.find(first)][-1:]
            if first.isalnum() and sign.strip() and not sign.isalnum():
                yield _list_step("matches", Regex(rf"(?<={escaped(sign)})\w+"), AFTER_A_SIGN)
            lead, _, later = text.partition(first)
            if (key := _KEY_AT_THE_END.search(lead)) and later[:1] and not later[0].isalnum():
                source = f"(?<={escaped(key[0])})[^{escaped(later[0])}]+"
                yield _list_step("matches", Regex(source), AFTER_A_SIGN)
            if first[1:].isalnum() and not first[0].isalnum():
                yield _list_step("matches", Regex(rf"{escaped(first[0])}\w+"), AFTER_A_SIGN)


@forward(matches)
def _in_chunks(seen: Seen[str]) -> Iterator[Step]:
    """Groups of a fixed size, and every n-th character."""
    text, output = seen.values[0], seen.outputs[0]
    for size in range(2, LONGEST_CHUNK + 1) if len(text) > 3 and text.isalnum() else ():
        if output.lower().startswith(text[:size].lower()):
            yield _list_step("matches", Regex(f".{{1,{size}}}"), CHUNKS)
        for skipped in range(size):
            if output == text[skipped::size]:
                yield _list_step("matches", every_nth(size, skipped), CHUNKS)


def every_nth(size: int, skipped: int) -> Regex:
    return Regex(rf"(?:^.{{{skipped}}}|\G.{{{size - 1}}})\K.")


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
_CONJUNCTION = regex.compile(r"(?r),? (?:\p{L}{1,4}|&) \Z")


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
    start, end = regex.sub(r"\w+$", "", start), regex.sub(r"\w.*", "", end)
    return tuple(each[len(start) : len(each) - len(end)] for each in outputs)


def _items_of(output: str, separator: str, count: int) -> list[str]:
    """Items that are run together start with capitals, or are all of one length."""
    if separator:
        return present(output.split(separator))
    if len(words := regex.findall(r"\p{Lu}\P{Lu}*", output)) == count and output[0].isupper():
        return words
    size = len(output) // max(count, 1)
    return [output[at : at + size] for at in range(0, len(output), size)] if size else []


@operator("{items} in reverse order", cost=1.9)
def reverse(items: list[str]) -> list[str]:
    """The list from its last item to its first."""
    return items[::-1]


@in_sql(reverse, can_fail=False)
def reverse_sql(sql: Sql, items: Term) -> str:
    if sql.dialect != "postgres":
        return f"{sql.pick('reverse', duckdb='list_reverse')}({items})"
    return sql.each(
        sql.places(items), "at", lambda at: sql.item_at(items, f"{sql.count(items)} + 1 - {at}")
    )


def _natural_order(text: str) -> list[str | Decimal]:
    runs = regex.split(r"((?:^-)?\d+(?:\.\d+$)?)", text.strip().casefold())
    return [Decimal(run) if at % 2 else run for at, run in enumerate(runs)]


@operator("{items} in order", cost=2.2)
def sort(items: list[str]) -> list[str]:
    """The items in alphabetical order, whatever their case, with numbers by their size."""
    return sorted(present(items), key=_natural_order)


@in_sql(sort, can_fail=False)
def sort_sql(sql: Sql, items: Term) -> str:
    """Sorts keys with padded numbers. Each ends in its item's place, which also settles ties."""
    odd = r"(?i)^\s*-\d|\d\.\d+\s*$|\d{21}|[ßµ\x00-\x02]"
    sql.differs(Caveat("sorting ß, and numbers with a sign, decimals or over 20 digits", odd))
    sql.differs(caveats.OTHER_DIGITS)
    zero, digits = sql.text("0"), 7  # No list has more items than a text has characters.

    def padded(run: Term) -> str:
        number = sql.concat(sql.text("\x02"), f"lpad({run}, 20, {zero})")
        return sql.case((sql.has(run, "[0-9]"), number), otherwise=run)

    def ordered(kept: Term) -> str:
        def key(at: Term) -> str:
            folded = lower_sql(sql, Term(trim_sql(sql, Term(sql.item_at(kept, at.sql)))))
            runs = sql.each(sql.every(folded, "[0-9]+|[^0-9]+"), "run", padded)
            place = f"lpad({sql.as_text(at)}, {digits}, {zero})"
            return sql.concat(sql.join(runs), sql.text("\x01"), place)

        keys = sql.sorted(sql.each(sql.places(kept), "at", key))
        return sql.each(
            keys, "key", lambda k: sql.item_at(kept, sql.as_integer(f"right({k}, {digits})"))
        )

    return sql.let("kept", present_sql(sql, items), ordered)


@operator("{items} without repeats", cost=1.8)
def unique(items: list[str]) -> list[str]:
    """The first of each different item."""
    return list(dict.fromkeys(present(items)))


@in_sql(unique, can_fail=False)
def unique_sql(sql: Sql, items: Term) -> str:
    def firsts(kept: Term) -> str:
        places = sql.only(
            sql.places(kept),
            lambda at: f"array_position({kept}, {sql.item_at(kept, at.sql)}) = {at}",
        )
        return sql.each(places, "at", lambda at: sql.item_at(kept, at.sql))

    kept = present_sql(sql, items)
    return f"array_distinct({kept})" if sql.dialect == "spark" else sql.let("kept", kept, firsts)


@operator("the number of {items}", cost=1.0)
def count(items: list[str]) -> Decimal:
    """How many items are not blank."""
    return Decimal(len(present(items)))


@in_sql(count, can_fail=False)
def count_sql(sql: Sql, items: Term) -> Term:
    return sql.whole_number(sql.count(present_sql(sql, items)))


@operator("the {n:nth} of {items}", cost=1.2)
def item(items: list[str], n: int) -> str:
    """The n-th item that is not blank."""
    return nth(present(items), n, "item")


@in_sql(item)
def item_sql(sql: Sql, items: Term, n: int) -> str:
    return sql.item(present_sql(sql, items), n)


@forward(item)
def _that_the_output_has(seen: Seen[list[str]]) -> Iterator[Step]:
    items, output = present(seen.values[0]), seen.outputs[0].lower()
    for n in 0, -1, 1, -2, 2:
        if -len(items) <= n < len(items) and items[n].lower() in output:
            yield step(call("item", IT, n), landmarks.index_choice(n))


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


@forward(keep, drop)
def _those_in_the_output(seen: Seen[list[str]]) -> Iterator[Step]:
    kept, dropped = list[str](), list[str]()
    for items, output in zip(seen.values, seen.outputs, strict=True):
        for each in present(items)[:50]:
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
                found.append(_list_step(name, landmark.expr, landmark.choice))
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
