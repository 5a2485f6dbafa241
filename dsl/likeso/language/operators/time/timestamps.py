"""Dates that are kept as numbers: Unix time, and the serials of spreadsheets."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import EXACT
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import OUTSIDE_THE_YEARS, Moment
from likeso.language.operators.time.durations import SECONDS_IN, duration_in, lasting


class Timescale(NamedTuple):
    zero: datetime
    unit: str
    in_utc: bool


_UNIX_ZERO = datetime(1970, 1, 1)
TIMESCALES = {
    "seconds": Timescale(_UNIX_ZERO, "seconds", True),
    "milliseconds": Timescale(_UNIX_ZERO, "milliseconds", True),
    "microseconds": Timescale(_UNIX_ZERO, "microseconds", True),
    "nanoseconds": Timescale(_UNIX_ZERO, "nanoseconds", True),
    "days": Timescale(_UNIX_ZERO, "days", False),
    "spreadsheet": Timescale(datetime(1899, 12, 30), "days", False),
}
# Excel counts a 29 February 1900 that never was, so spreadsheets agree only from the day after.
_FIRST_AGREED_SERIAL = 61
_DISPUTED_SERIAL = "spreadsheets disagree about the days before March 1900"


def timescale_named(scale: str) -> Timescale:
    if scale not in TIMESCALES:
        raise Failure(f"the scale is not one of {', '.join(TIMESCALES)}")
    return TIMESCALES[scale]


@operator("the date whose timestamp is {count}", cost=0.5)
def from_timestamp(count: Decimal, scale: str = "seconds") -> Moment:
    """The date of a Unix time, which is in UTC, or of a `"spreadsheet"` serial."""
    zero, unit, in_utc = timescale_named(scale)
    known = "yMdHmsSz" if in_utc else "yMdHms"
    if scale == "spreadsheet" and count < _FIRST_AGREED_SERIAL:
        if not 0 <= count < 1:
            raise Failure(_DISPUTED_SERIAL)
        known = "Hms"
    if unit == "days":  # A fraction of a day is seldom written exactly.
        count, unit = EXACT.to_integral_value(EXACT.multiply(count, SECONDS_IN[unit])), "seconds"
    try:
        return Moment(zero + lasting(count, unit), known, UTC if in_utc else None)
    except OverflowError:
        raise Failure(OUTSIDE_THE_YEARS) from None


@operator("the timestamp of {value}", cost=1.0)
def timestamp(value: Moment, scale: str = "seconds") -> Decimal:
    """The date's Unix time or `"spreadsheet"` serial. A time without a zone is taken as UTC."""
    zero, unit, in_utc = timescale_named(scale)
    value.require("yMd")
    since = value.when - zero
    if in_utc and value.zone:
        since -= value.zone.utcoffset(None)
    if scale == "spreadsheet" and since < timedelta(days=_FIRST_AGREED_SERIAL):
        raise Failure(_DISPUTED_SERIAL)
    return duration_in(since, unit)
