"""The operator that moves a time to another zone."""

from datetime import datetime

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import OUTSIDE_THE_YEARS, Moment
from likeso.language.operators.time.offsets import zone_at, zone_named


def instant_of(value: Moment, source: str = "UTC") -> datetime:
    """The time with its own zone, or else with `source`."""
    return value.when.replace(tzinfo=value.zone or zone_named(source))


@operator("{value} moved to the time zone {zone}", cost=0.3)
def in_zone(value: Moment, zone: str, source: str = "UTC") -> Moment:
    """The same instant on the clocks of a zone. A time that was read without one is in `source`."""
    if "/" in zone or ("/" in source and not value.zone):
        value.require("yMd")  # Summer time depends on the day.
    try:
        moved = instant_of(value, source).astimezone(zone_named(zone))
    except OverflowError:
        raise Failure(OUTSIDE_THE_YEARS) from None
    known = value.known.removesuffix("z") + "z"
    return Moment(moved.replace(tzinfo=None, fold=0), known, zone_at(moved))
