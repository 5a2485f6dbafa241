"""Operators on the order and the number of a list's items."""

from collections.abc import Iterator
from decimal import Decimal

from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Seen, Step, forward, step
from likeso.language.operators.text import landmarks
from likeso.language.operators.text.case import lower_sql
from likeso.language.operators.text.decoding import unaccent
from likeso.language.operators.text.extract import nth
from likeso.language.operators.text.lists.making import present, present_sql
from likeso.language.operators.text.spacing import trim_sql
from likeso.language.sql import Caveat, Sql, Term, caveats, in_sql
from likeso.language.tree import call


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


# The parts of a version such as 1.10.2 are whole numbers.
_NUMBER_IN_AN_ITEM = lazy_regex(r"((?:^-)?(?<![\d.])\d+(?:,\d{3}(?!\d))*+(?:\.\d++(?!\.\d))?|\d+)")


def _natural_order(text: str) -> list[str | Decimal]:
    runs = _NUMBER_IN_AN_ITEM.split(unaccent(text.strip().casefold()))
    return [Decimal(run.replace(",", "")) if at % 2 else run for at, run in enumerate(runs)]


@operator("{items} in order", cost=2.2)
def sort(items: list[str]) -> list[str]:
    """The items in alphabetical order, whatever their case or accents, and numbers by size."""
    return sorted(present(items), key=_natural_order)


@in_sql(sort, can_fail=False)
def sort_sql(sql: Sql, items: Term) -> str:
    """Sorts keys with padded numbers. Each ends in its item's place, which also settles ties."""
    odd = r"(?<!\w)-\d|\d[.,]\d|\d{21}|[^\x03-\x7f]"
    sql.differs(
        Caveat(
            "sorting beyond ASCII, and numbers with a sign, grouping, decimals or over 20 digits",
            odd,
        )
    )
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


_REORDERED = [step(call(name, IT)) for name in ("reverse", "sort")]


@forward(reverse, sort)
def _in_another_order(seen: Seen[list[str]]) -> Iterator[Step]:
    """Always both, since on a few short lists they often give the same."""
    yield from _REORDERED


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
