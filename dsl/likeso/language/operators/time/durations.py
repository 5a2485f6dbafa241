"""Operators that make a duration of a number, and a number of a duration."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from decimal import Context, Decimal
from fractions import Fraction
from math import floor

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.decimals_sql import scaled_sql
from likeso.language.operators.numbers.exact import QUOTIENT_DIGITS, plain_number
from likeso.language.operators.numbers.intervals import Interval
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.sql import Caveat, Sql, Term, caveats, in_sql
from likeso.language.tree import Expr, call

SECONDS_IN = {
    "weeks": Decimal(604_800),
    "days": Decimal(86_400),
    "hours": Decimal(3600),
    "minutes": Decimal(60),
    "seconds": Decimal(1),
    "milliseconds": Decimal("0.001"),
    "microseconds": Decimal("0.000001"),
    "ticks": Decimal("0.0000001"),
    "nanoseconds": Decimal("0.000000001"),
}
MICROSECOND = timedelta(microseconds=1)
# A third of an hour has no end. A product is rounded to fewer digits than a quotient has, so that
# it comes to 20 minutes, and not to a microsecond less.
_PRODUCT_DIGITS = Context(prec=QUOTIENT_DIGITS)
_COUNT_DIGITS = Context(prec=QUOTIENT_DIGITS + 2)


def seconds_in(unit: str) -> Decimal:
    if unit not in SECONDS_IN:
        raise Failure(f"the unit is not one of {', '.join(SECONDS_IN)}")
    return SECONDS_IN[unit]


def lasting(count: Decimal, unit: str) -> timedelta:
    try:
        return int(_PRODUCT_DIGITS.multiply(count, SECONDS_IN[unit] * 1_000_000)) * MICROSECOND
    except OverflowError:
        raise Failure("the duration is too long") from None


@operator("{count} milliseconds", cost=0.5)
def milliseconds(count: Decimal) -> timedelta:
    """A duration in milliseconds."""
    return lasting(count, "milliseconds")


def _lasting_sql(sql: Sql, count: Term, unit: str) -> Term:
    sql.differs(
        Caveat("durations finer than a microsecond, or over 30,000 years", r"[.,]\d{4}|\d{7}")
    )
    elapsed = scaled_sql(sql, count, Fraction(SECONDS_IN[unit])).sql
    return Term(f"round({elapsed}, 6)" if count.is_rounded else elapsed)


@in_sql(milliseconds, can_fail=False)
def milliseconds_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "milliseconds")


@operator("{count} seconds", cost=0.0)
def seconds(count: Decimal) -> timedelta:
    """A duration in seconds."""
    return lasting(count, "seconds")


@in_sql(seconds, can_fail=False)
def seconds_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "seconds")


@operator("{count} minutes", cost=0.0)
def minutes(count: Decimal) -> timedelta:
    """A duration in minutes."""
    return lasting(count, "minutes")


@in_sql(minutes, can_fail=False)
def minutes_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "minutes")


@operator("{count} hours", cost=0.0)
def hours(count: Decimal) -> timedelta:
    """A duration in hours."""
    return lasting(count, "hours")


@in_sql(hours, can_fail=False)
def hours_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "hours")


@operator("{count} days", cost=0.0)
def days(count: Decimal) -> timedelta:
    """A duration in days."""
    return lasting(count, "days")


@in_sql(days, can_fail=False)
def days_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "days")


@operator("{value} counted in {unit}", cost=0.1)
def duration_in(value: timedelta, unit: str) -> Decimal:
    """The duration as a number of a unit, from `"weeks"` down to `"nanoseconds"`."""
    count = _COUNT_DIGITS.divide(value // MICROSECOND, seconds_in(unit) * 1_000_000)
    return plain_number(count)


@in_sql(duration_in, can_fail=False)
def duration_in_sql(sql: Sql, value: Term, unit: str) -> Term:
    """Whole days and hours are common, so a format need not round; the caveat covers the rest."""
    count = scaled_sql(sql, Term(value.sql), 1 / Fraction(seconds_in(unit)))
    if count.is_rounded:
        sql.differs(caveats.LONG_NUMBERS)
    return Term(count.sql, facts={"places": "0"})


def spelled_duration(length: timedelta) -> Expr:
    """A constant, in the largest unit that it is a whole number of."""
    counts = ((unit, duration_in(length, unit)) for unit in DURATION_MAKERS)
    whole = next((each for each in counts if each[1] == int(each[1])), None)
    return call(*(whole or ("seconds", duration_in(length, "seconds"))))


DURATION_MAKERS = ("days", "hours", "minutes", "seconds", "milliseconds")
RARE_TIME_UNIT = Choice("rare unit of time", 1.0)
ROUNDED_COUNT = Choice("count of time rounded", 1.0)
BOTH_DAYS_COUNT = Choice("first and last day both count", 0.5)


def counting_steps(
    length: Expr, values: Sequence[timedelta], wanted: Sequence[Interval]
) -> Iterator[Step]:
    """The steps that count `length`, which has these values, in a unit."""

    def fits(counts: Iterable[Decimal | int]) -> bool:
        return all(Decimal(count) in goal for count, goal in zip(counts, wanted, strict=True))

    if not any(goal.middle for goal in wanted):
        return
    for unit in ("weeks", *DURATION_MAKERS):
        if abs(duration_in(values[0], unit) - wanted[0].middle) > 1:
            continue
        counts = [duration_in(value, unit) for value in values]
        counted = call("duration_in", length, unit)
        rare = RARE_TIME_UNIT if unit in ("weeks", "milliseconds") else None
        exact = all(count == goal.middle for count, goal in zip(counts, wanted, strict=True))
        if fits(counts):
            yield step(counted, rare, None if exact or wanted[0].width < 1 else ROUNDED_COUNT)
        if not exact and fits(map(floor, counts)):
            yield step(call("round_down", counted, 1), rare)
        if unit == "days" and fits(count + 1 for count in counts):
            yield step(call("add", counted, 1), BOTH_DAYS_COUNT)


@solver(duration_in)
def _durations_as_numbers(
    values: Sequence[timedelta], wanted: Sequence[Interval]
) -> Iterator[Step]:
    return counting_steps(IT, values, wanted)
