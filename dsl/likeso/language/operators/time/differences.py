"""The time from one date to another."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, OTHER, Choice, Seen, Step, forward, step
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.periods import month_number, months_later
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


@operator("the whole months from {start} to {stop}", cost=1.5)
def months_between(start: Moment, stop: Moment) -> Decimal:
    """The whole months from one date to another."""
    start.require("yM")
    stop.require("yM")
    early, late = sorted((start.when, stop.when))
    count = month_number(late) - month_number(early)
    count -= months_later(early, count) > late
    return Decimal(count if start.when <= stop.when else -count)


@operator("the whole years from {start} to {stop}", cost=1.2)
def years_between(start: Moment, stop: Moment) -> Decimal:
    """The whole years from one date to another, as in an age."""
    return Decimal(int(months_between(start, stop) / 12))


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
