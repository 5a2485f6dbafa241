"""The time from one date to another."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.decimals_sql import remainder_sql
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, OTHER, Choice, Seen, Step, forward, step
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.instants_sql import (
    having,
    in_utc_sql,
    part_sql,
    seconds_between,
)
from likeso.language.operators.time.periods import month_number, months_later
from likeso.language.sql import NULL, Inexpressible, Sql, Term, in_sql
from likeso.language.tree import call


def _day_parts(value: Moment) -> set[str]:
    return set(value.known) & set("yMd")


@operator("the time from {start} to {stop}", cost=0.3)
def time_between(start: Moment, stop: Moment) -> timedelta:
    """The duration from one date to another. Between two times of day, it goes on past midnight."""
    if _day_parts(start) != _day_parts(stop) or (start.zone is None) != (stop.zone is None):
        raise Failure("one date has a part that the other lacks")
    elapsed = stop.when.replace(tzinfo=stop.zone) - start.when.replace(tzinfo=start.zone)
    return elapsed if _day_parts(start) else elapsed % timedelta(days=1)


@in_sql(time_between)
def time_between_sql(sql: Sql, start: Term, stop: Term) -> str:
    parts = [{part: each.facts.get(part) for part in "yMd"} for each in (start, stop)]
    if any(fact not in (None, "TRUE") for each in parts for fact in each.values()):
        raise Inexpressible("its dates must have the same parts on every row")
    if parts[0] != parts[1] or ("zone" in start.facts) != ("zone" in stop.facts):
        return NULL
    elapsed = Term(seconds_between(sql, in_utc_sql(sql, start), in_utc_sql(sql, stop)))
    if "zone" in start.facts:
        alike = f"({start.facts['zone']} IS NULL) = ({stop.facts['zone']} IS NULL)"
        elapsed = Term(sql.when(alike, elapsed))
    return elapsed.sql if any(parts[0].values()) else remainder_sql(sql, elapsed, Term("86400"))


@operator("the whole months from {start} to {stop}", cost=1.5)
def months_between(start: Moment, stop: Moment) -> Decimal:
    """The whole months from one date to another."""
    start.require("yM")
    stop.require("yM")
    early, late = sorted((start.when, stop.when))
    count = month_number(late) - month_number(early)
    count -= months_later(early, count) > late
    return Decimal(count if start.when <= stop.when else -count)


def _whole_periods_sql(sql: Sql, start: Term, stop: Term, months: int) -> Term:
    def count(early: Term, late: Term) -> str:
        years, rest = (
            f"{part_sql(sql, p, late)} - {part_sql(sql, p, early)}" for p in ("YEAR", "MONTH")
        )

        def whole(n: Term) -> str:
            step = sql.pick(
                f"{n} * INTERVAL {sql.text('1')} MONTH", spark=f"make_ym_interval(0, {n})"
            )
            return sql.case((f"{early} + {step} > {late}", f"{n} - 1"), otherwise=n)

        found = sql.let("months", f"12 * ({years}) + {rest}", whole)
        return found if months == 1 else f"floor({found} / {months})"

    signed = sql.case(
        (f"{start} <= {stop}", count(start, stop)), otherwise=f"-{count(stop, start)}"
    )
    return having(sql, stop, "yM", having(sql, start, "yM", sql.whole_number(signed)))


@in_sql(months_between)
def months_between_sql(sql: Sql, start: Term, stop: Term) -> Term:
    return _whole_periods_sql(sql, start, stop, 1)


@operator("the whole years from {start} to {stop}", cost=1.2)
def years_between(start: Moment, stop: Moment) -> Decimal:
    """The whole years from one date to another, as in an age."""
    return Decimal(int(months_between(start, stop) / 12))


@in_sql(years_between)
def years_between_sql(sql: Sql, start: Term, stop: Term) -> Term:
    return _whole_periods_sql(sql, start, stop, 12)


BACKWARDS_IN_TIME = Choice("backwards in time", 1.5)


@forward(time_between, months_between, years_between)
def _pairs_of_dates(seen: Seen[Moment], other: Seen[Moment]) -> Iterator[Step]:
    start, stop, output = seen.values[0], other.values[0], seen.outputs[0]
    parts = _day_parts(start)
    if (
        parts != _day_parts(stop)
        or ("H" in start.known) != ("H" in stop.known)
        or seen.values == other.values
        or not any(map(str.isdigit, output))
    ):
        return
    # The earlier date comes first, unless the output is negative. Times of day have no order.
    negative = output.startswith(("-", "−"))
    forwards = not parts or (stop.when >= start.when) != negative
    ends = (IT, OTHER) if forwards else (OTHER, IT)
    direction = BACKWARDS_IN_TIME if negative else None
    if not parts or "d" in parts:
        yield step(call("time_between", *ends), direction)
    if {"y", "M"} <= parts and "H" not in start.known:
        for count in months_between, years_between:
            if str(abs(count(start, stop))) in output:
                yield step(call(count.__name__, *ends), direction)
