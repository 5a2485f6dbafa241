"""Operators that make a duration of a number, and a number of a duration."""

from datetime import timedelta
from decimal import Context, Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import EXACT, plain_number
from likeso.language.operators.registry import operator

SECONDS_IN = {
    "weeks": Decimal(604_800),
    "days": Decimal(86_400),
    "hours": Decimal(3600),
    "minutes": Decimal(60),
    "seconds": Decimal(1),
    "milliseconds": Decimal("0.001"),
    "microseconds": Decimal("0.000001"),
    "nanoseconds": Decimal("0.000000001"),
}
MICROSECOND = timedelta(microseconds=1)
# A third of an hour has no end. This many digits keep every microsecond of any duration.
_DURATION_DIGITS = Context(prec=20)


def seconds_in(unit: str) -> Decimal:
    if unit not in SECONDS_IN:
        raise Failure(f"the unit is not one of {', '.join(SECONDS_IN)}")
    return SECONDS_IN[unit]


def lasting(count: Decimal, unit: str) -> timedelta:
    try:
        return int(EXACT.multiply(count, SECONDS_IN[unit] * 1_000_000)) * MICROSECOND
    except OverflowError:
        raise Failure("the duration is too long") from None


@operator("{count} milliseconds", cost=0.5)
def milliseconds(count: Decimal) -> timedelta:
    """A duration in milliseconds."""
    return lasting(count, "milliseconds")


@operator("{count} seconds", cost=0.0)
def seconds(count: Decimal) -> timedelta:
    """A duration in seconds."""
    return lasting(count, "seconds")


@operator("{count} minutes", cost=0.0)
def minutes(count: Decimal) -> timedelta:
    """A duration in minutes."""
    return lasting(count, "minutes")


@operator("{count} hours", cost=0.0)
def hours(count: Decimal) -> timedelta:
    """A duration in hours."""
    return lasting(count, "hours")


@operator("{count} days", cost=0.0)
def days(count: Decimal) -> timedelta:
    """A duration in days."""
    return lasting(count, "days")


@operator("{value} counted in {unit}", cost=0.5)
def duration_in(value: timedelta, unit: str) -> Decimal:
    """The duration as a number of a unit, from `"weeks"` down to `"nanoseconds"`."""
    count = _DURATION_DIGITS.divide(value // MICROSECOND, seconds_in(unit) * 1_000_000)
    return plain_number(count)
