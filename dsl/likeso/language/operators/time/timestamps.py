"""Dates that are kept as numbers: Unix time, and the serials of spreadsheets."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.decimals_sql import scaled_sql, sum_sql
from likeso.language.operators.numbers.exact import EXACT
from likeso.language.operators.numbers.intervals import Interval
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, solver, step
from likeso.language.operators.time.calendar import OUTSIDE_THE_YEARS, Moment
from likeso.language.operators.time.durations import (
    SECONDS_IN,
    duration_in,
    duration_in_sql,
    lasting,
)
from likeso.language.operators.time.goals import KnownParts, dates_shown
from likeso.language.operators.time.instants_sql import (
    having,
    in_utc_sql,
    later_sql,
    seconds_between,
    timestamp_literal,
)
from likeso.language.operators.time.month_names import names
from likeso.language.operators.time.zones import zone_moves
from likeso.language.sql import Sql, Term, in_sql
from likeso.language.tree import Expr, call


class Timescale(NamedTuple):
    zero: datetime
    unit: str
    in_utc: bool
    count_at_zero: Decimal = Decimal(0)


_UNIX_ZERO = datetime(1970, 1, 1)
TIMESCALES = {
    "seconds": Timescale(_UNIX_ZERO, "seconds", True),
    "milliseconds": Timescale(_UNIX_ZERO, "milliseconds", True),
    "microseconds": Timescale(_UNIX_ZERO, "microseconds", True),
    "nanoseconds": Timescale(_UNIX_ZERO, "nanoseconds", True),
    "days": Timescale(_UNIX_ZERO, "days", False),
    "spreadsheet": Timescale(datetime(1899, 12, 30), "days", False),
    "julian": Timescale(_UNIX_ZERO, "days", False, Decimal("2440587.5")),
    "ticks": Timescale(datetime.min, "ticks", False),
}
# Excel counts a 29 February 1900 that never was, so spreadsheets agree only from the day after.
_FIRST_AGREED_SERIAL = 61
_DISPUTED_SERIAL = "spreadsheets disagree about the days before March 1900"


def timescale_named(scale: str) -> Timescale:
    if scale not in TIMESCALES:
        raise Failure(f"the scale is not one of {', '.join(TIMESCALES)}")
    return TIMESCALES[scale]


@operator("the date whose timestamp is {count}", cost=0.3)
def from_timestamp(count: Decimal, scale: str = "seconds") -> Moment:
    """The date of a Unix time, which is in UTC, or of a `"spreadsheet"` serial."""
    zero, unit, in_utc, count_at_zero = timescale_named(scale)
    count = EXACT.subtract(count, count_at_zero)
    known = "yMdHmsS" + "z" * in_utc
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


@in_sql(from_timestamp)
def from_timestamp_sql(sql: Sql, count: Term, scale: str = "seconds") -> Term:
    zero, unit, in_utc, count_at_zero = timescale_named(scale)
    facts = dict.fromkeys("yMd", "TRUE") | ({"zone": "0"} if in_utc else {})
    since = sum_sql(sql, count, "-", sql.number(count_at_zero)) if count_at_zero else count
    elapsed = scaled_sql(sql, since, Fraction(SECONDS_IN[unit])).sql
    if unit == "days":
        elapsed = f"round({elapsed})"
    start = Term(timestamp_literal(sql, zero), zero)
    when = sql.let("seconds", elapsed, lambda each: later_sql(sql, start, each))
    if scale == "spreadsheet":
        is_day = f"{count} >= {_FIRST_AGREED_SERIAL}"
        facts = dict.fromkeys("yMd", sql.when(is_day, "TRUE"))
        when = sql.when(f"{is_day} OR {count} >= 0 AND {count} < 1", when)
    return Term(when, None, facts, is_date=True)


@operator("the timestamp of {value}", cost=1.0)
def timestamp(value: Moment, scale: str = "seconds") -> Decimal:
    """The date's Unix time or `"spreadsheet"` serial. A time without a zone is taken as UTC."""
    zero, unit, in_utc, count_at_zero = timescale_named(scale)
    value.require("yMd")
    since = value.when - zero
    if in_utc and value.zone:
        since -= value.zone.utcoffset(None)
    if scale == "spreadsheet" and since < timedelta(days=_FIRST_AGREED_SERIAL):
        raise Failure(_DISPUTED_SERIAL)
    return EXACT.add(duration_in(since, unit), count_at_zero)


@in_sql(timestamp)
def timestamp_sql(sql: Sql, value: Term, scale: str = "seconds") -> Term:
    zero, unit, in_utc, count_at_zero = timescale_named(scale)
    since = seconds_between(
        sql, timestamp_literal(sql, zero), in_utc_sql(sql, value) if in_utc else value
    )
    count = duration_in_sql(sql, Term(since), unit)
    if count_at_zero:
        count = sum_sql(sql, count, "+", sql.number(count_at_zero))
    if scale == "spreadsheet":
        first = timestamp_literal(sql, zero + timedelta(days=_FIRST_AGREED_SERIAL))
        count = count._replace(sql=sql.when(f"{value} >= {first}", count))
    return having(sql, value, "yMd", count)


DAYS_SINCE_1970 = Choice("days since 1970", 1.5)

# A number is taken for a date in these years, or in another that the output has.
_TIMESTAMP_YEARS = range(1973, 2100)
_EARLIEST_SHOWN_YEAR = 1800
_SMALLEST_TIMESTAMP = 1000


def _on_scale(name: str, argument: Expr, scale: str) -> Expr:
    return call(name, argument, *[scale] * (scale != "seconds"))


def _is_hinted_at(moment: Moment, output: str) -> bool:
    when = moment.when
    if "y" not in moment.known:
        return any(moment in goal for goal in dates_shown(output))
    if when.year >= _EARLIEST_SHOWN_YEAR and str(when.year) in output:
        return True
    named = names("MMM", "en")[when.month - 1], names("EEE", "en")[when.weekday()]
    return when.year in _TIMESTAMP_YEARS and (
        any(name.lower() in output.lower() for name in named)
        or any(abs(goal.start_near(when) - when).days < 2 for goal in dates_shown(output))
    )


@forward(from_timestamp)
def _numbers_as_dates(seen: Seen[Decimal]) -> Iterator[Step]:
    count, output = seen.values[0], seen.outputs[0]
    if 1 <= abs(count) < _SMALLEST_TIMESTAMP or len(output) < len("Mon"):
        return
    for scale in TIMESCALES:
        try:
            moment = from_timestamp(count, scale)
        except Failure:
            continue
        if _is_hinted_at(moment, output):
            rare = DAYS_SINCE_1970 if scale == "days" else None
            yield step(_on_scale("from_timestamp", IT, scale), rare)


def _scales_with(count: Decimal, near: datetime) -> Iterator[str]:
    """Those on which the count is within a day or two of a time. Floats are near enough."""
    for scale, (zero, unit, _, count_at_zero) in TIMESCALES.items():
        elapsed = float(count - count_at_zero) * float(SECONDS_IN[unit])
        if abs(elapsed - (near - zero).total_seconds()) < 2 * SECONDS_IN["days"]:
            yield scale


@solver(timestamp)
def _dates_as_numbers(values: Sequence[Moment], wanted: Sequence[Interval]) -> Iterator[Step]:
    """A local time is first moved to UTC."""
    if not values[0].known.startswith("yMd") or abs(wanted[0].low) < _SMALLEST_TIMESTAMP:
        return
    for scale in _scales_with(wanted[0].middle, values[0].when):
        rare = DAYS_SINCE_1970 if scale == "days" else None
        try:
            if all(
                timestamp(each, scale) in goal for each, goal in zip(values, wanted, strict=True)
            ):
                yield step(_on_scale("timestamp", IT, scale), rare)
            elif TIMESCALES[scale].in_utc and not values[0].zone:
                instants = [from_timestamp(goal.middle, scale) for goal in wanted]
                goals = [KnownParts(Moment(each.when, "yMdHmsSz", UTC)) for each in instants]
                timed = [Moment(each.when, "yMdH") for each in values]
                for moved, choices in zone_moves(timed, goals):
                    yield step(_on_scale("timestamp", moved, scale), *choices)
        except Failure:
            continue
