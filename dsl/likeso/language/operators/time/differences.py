"""The time from one date to another. These need no rules: they are tried on pairs of dates."""

from datetime import timedelta
from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.periods import month_number, months_later


def _day_parts(value: Moment) -> set[str]:
    return set(value.known) & set("yMd")


@operator("the time from {start} to {stop}", cost=0.5)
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
