"""Operators that make a duration."""

from datetime import timedelta
from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator


def _duration(count: Decimal, seconds_each: int) -> timedelta:
    try:
        return timedelta(microseconds=int(count * seconds_each * 1_000_000))
    except OverflowError:
        raise Failure("the duration is too long") from None


@operator("{count} seconds")
def seconds(count: Decimal) -> timedelta:
    """A duration in seconds."""
    return _duration(count, 1)


@operator("{count} minutes")
def minutes(count: Decimal) -> timedelta:
    """A duration in minutes."""
    return _duration(count, 60)


@operator("{count} hours")
def hours(count: Decimal) -> timedelta:
    """A duration in hours."""
    return _duration(count, 3600)


@operator("{count} days")
def days(count: Decimal) -> timedelta:
    """A duration in days."""
    return _duration(count, 86400)
