"""Conditions that compare two numbers, or two dates."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.intervals import Interval, digits_of
from likeso.language.operators.registry import operator
from likeso.language.operators.rounding import Quantity
from likeso.language.operators.rules import IT, OTHER, Choice, Seen, Step, forward, step
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.zones import instant_of
from likeso.language.sql import NULL, Inexpressible, Sql, Term, in_sql
from likeso.language.tree import call

# Some limit parts any two numbers, so one other than zero must cost more than a test of the text.
ARBITRARY_LIMIT = Choice("arbitrary limit", 1.5)
LIMIT_DIGIT = Choice("digit of a limit", 0.7)
LIMIT_LEFT_OUT = Choice("limit left out", 0.3)
_NAMED_LIMIT = lazy_re(r"[0-9]+(?:\.[0-9]+)?")


def _order(value: Quantity, other: Quantity) -> int:
    """Below, at or above zero, as the value is below, at or above the other."""
    if isinstance(value, Decimal) != isinstance(other, Decimal):
        raise Failure("a number cannot be compared with a date")
    if isinstance(value, Decimal):
        return int(value.compare(other))
    if ("y" in value.known) != ("y" in other.known):
        raise Failure("only one of the two dates has a year")
    if (value.zone is None) != (other.zone is None):
        raise Failure("only one of the two dates has a time zone")
    one, two = (each.when if each.zone is None else instant_of(each) for each in (value, other))
    return (one > two) - (one < two)


@operator("{value} is above {limit}")
def is_above(value: Quantity, limit: Quantity) -> bool:
    """Whether a number is greater than another, or a date later."""
    return _order(value, limit) > 0


def _compared_sql(sql: Sql, value: Term, mark: str, other: Term) -> str:
    if value.is_date != other.is_date:
        return NULL
    if "zone" in value.facts or "zone" in other.facts:
        raise Inexpressible("likeso has no SQL to compare times that have zones")
    compared = f"{value} {mark} {other}"
    one, two = (each.facts.get("y", NULL) for each in (value, other))
    return compared if one == two else sql.when(f"({one} IS NULL) = ({two} IS NULL)", compared)


@in_sql(is_above)
def is_above_sql(sql: Sql, value: Term, limit: Term) -> str:
    return _compared_sql(sql, value, ">", limit)


@operator("{value} is at least {limit}")
def is_at_least(value: Quantity, limit: Quantity) -> bool:
    """Whether a number is no less than another, or a date no earlier."""
    return _order(value, limit) >= 0


@in_sql(is_at_least)
def is_at_least_sql(sql: Sql, value: Term, limit: Term) -> str:
    return _compared_sql(sql, value, ">=", limit)


@operator("{value} equals {other}")
def is_equal(value: Quantity, other: Quantity) -> bool:
    """Whether two numbers or two dates are the same, however they were written."""
    return _order(value, other) == 0


@in_sql(is_equal)
def is_equal_sql(sql: Sql, value: Term, other: Term) -> str:
    return _compared_sql(sql, value, "=", other)


@forward(is_above, is_at_least)
def _past_a_limit(seen: Seen[Decimal]) -> Iterator[Step]:
    """In each gap between two examples whose outputs differ, the roundest limit; and one that the
    upper output names, as `18-34` does."""
    ordered = sorted(zip(seen.values, seen.outputs, strict=True))
    for (low, below), (high, above) in pairwise(ordered):
        if low < high and below != above:
            limit = Interval(low, high).shortest()
            choices = [ARBITRARY_LIMIT, *[LIMIT_DIGIT] * digits_of(limit)] if limit else []
            if limit != low:
                yield step(call("is_at_least", IT, limit), *choices)
            if limit != high:
                yield step(call("is_above", IT, limit), *choices, LIMIT_LEFT_OUT)
            for named in map(Decimal, _NAMED_LIMIT.findall(above)[:1]):
                if low < named <= high:
                    yield step(call("is_at_least", IT, named), ARBITRARY_LIMIT)


def _comparisons(one: Seen[Quantity], other: Seen[Quantity]) -> Iterator[Step]:
    orders = set(map(_order, one.values, other.values))
    if len(orders) > 1:
        yield step(call("is_above", IT, OTHER))
        if 0 in orders:
            yield step(call("is_at_least", IT, OTHER))
            yield step(call("is_equal", IT, OTHER))


@forward(is_above, is_at_least, is_equal)
def _between_two_numbers(one: Seen[Decimal], other: Seen[Decimal]) -> Iterator[Step]:
    return _comparisons(one, other)


@forward(is_above, is_at_least, is_equal)
def _between_two_dates(one: Seen[Moment], other: Seen[Moment]) -> Iterator[Step]:
    with suppress(Failure):
        yield from _comparisons(one, other)
