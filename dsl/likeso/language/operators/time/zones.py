"""The operator that moves a time to another zone."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.operators.time.calendar import OUTSIDE_THE_YEARS, Moment
from likeso.language.operators.time.goals import ONE_DAY, KnownParts, all_allowed, changed_to_fit
from likeso.language.operators.time.instants_sql import (
    having,
    in_the_years,
    in_utc_sql,
    minutes_interval,
    seconds_between,
)
from likeso.language.operators.time.offsets import (
    FARTHEST_OFFSET,
    ZONE_ABBREVIATIONS,
    offset_text,
    zone_at,
    zone_named,
)
from likeso.language.operators.time.shifts import shift_to
from likeso.language.sql import Caveat, Inexpressible, Sql, Term, in_sql
from likeso.language.tree import Expr, call


def instant_of(value: Moment, source: str = "UTC") -> datetime:
    """The time with its own zone, or else with `source`."""
    return value.when.replace(tzinfo=value.zone or zone_named(source))


@operator("{value} moved to the time zone {zone}", cost=0.0)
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


@in_sql(in_zone)
def in_zone_sql(sql: Sql, value: Term, zone: str, source: str = "UTC") -> Term:
    def converted(when: str, old: str, new: str) -> str:
        sql.differs(
            Caveat(
                "times that summer time skips or repeats, or outside the years 1970 to 2037",
                r"(?!19[7-9]|20[0-2])\d{4}|\b0?[1-3]:",
            )
        )
        there = f"timezone({sql.text(new)}, timezone({sql.text(old)}, {when}))"
        return sql.pick(there, spark=f"convert_timezone({sql.text(old)}, {sql.text(new)}, {when})")

    def minutes_ahead(name: str) -> str:
        return str((zone_named(name).utcoffset(None) or timedelta(0)) // timedelta(minutes=1))

    own = value.facts.get("zone")
    if "/" in source and own is not None:
        raise Inexpressible("likeso has no SQL for a named `source` where a zone is read")
    if "/" in source:
        utc = converted(value.sql, source, "UTC")
    else:
        ahead = minutes_ahead(source)
        utc = in_utc_sql(
            sql,
            value._replace(
                facts={
                    "zone": f"coalesce({own}, {ahead})" if own and ahead != "0" else own or ahead
                }
            ),
        )
    if "/" in zone:
        moved = converted(utc, "UTC", zone)
        offset = sql.as_integer(f"round({seconds_between(sql, utc, moved)} / 60)")
    else:
        offset = minutes_ahead(zone)
        moved = utc if offset == "0" else f"{utc} + {minutes_interval(sql, offset)}"
    result = in_the_years(sql, value._replace(facts={**value.facts, "zone": offset}), moved)
    return having(sql, value, "yMd" * ("/" in zone + source), result)


FIXED_OFFSET = Choice("fixed offset", 1.2)
NAMED_ZONE = Choice("named zone", 1.6)
ABBREVIATED_ZONE = Choice("zone by its abbreviation", 2.0)
ZONE_ASSUMED = Choice("zone not in the input", 1.0)

# A well-known zone for each standard offset, in hours, at which many people have summer time.
_SUMMER_TIME_ZONES = {
    -9: "America/Anchorage", -8: "America/Los_Angeles", -7: "America/Denver",
    -6: "America/Chicago", -5: "America/New_York", -4: "America/Halifax", -3.5: "America/St_Johns",
    0: "Europe/London", 1: "Europe/Berlin", 2: "Europe/Athens",
    9.5: "Australia/Adelaide", 10: "Australia/Sydney", 12: "Pacific/Auckland",
}  # fmt: skip
# In hours. All other offsets in use are whole.
_BROKEN_OFFSETS = (-9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75, 13.75)
_AN_HOUR = timedelta(hours=1)


def _zones_with(offset: timedelta, dated: bool) -> Iterator[tuple[str, Choice | None]]:
    """The zones that have an offset at some time of the year."""
    if not dated and abs(offset) > FARTHEST_OFFSET:
        offset -= ONE_DAY if offset.days >= 0 else -ONE_DAY
    ahead = offset / _AN_HOUR
    if abs(offset) <= FARTHEST_OFFSET and (ahead.is_integer() or ahead in _BROKEN_OFFSETS):
        yield (offset_text(offset, ":"), FIXED_OFFSET) if ahead else ("UTC", None)
        for standard in (ahead, ahead - 1) if dated else ():
            if standard in _SUMMER_TIME_ZONES:
                yield _SUMMER_TIME_ZONES[standard], NAMED_ZONE


def _zone_pairs(
    value: Moment, goal: KnownParts, shift: timedelta, steady: bool
) -> Iterator[tuple[str, str, tuple[Choice | None, ...]]]:
    """The zones to move to and from, where the clock moves by `shift`, on all rows if `steady`."""
    dated, shown = value.known.startswith("yMd"), goal.shown.zone
    offsets: Sequence[tuple[timedelta, timedelta | None]]
    if value.zone:
        offsets = [(value.zone.utcoffset(None) + shift, None)]
    elif shown:
        offsets = [(shown.utcoffset(None), shown.utcoffset(None) - shift)]
    else:
        sources = [timedelta(0), -shift]
        if not steady:  # Summer time starts on different days in the two.
            sources += [
                (ahead + summer) * _AN_HOUR for ahead in _SUMMER_TIME_ZONES for summer in (0, 1)
            ]
        offsets = [(source + shift, source) for source in sources]
    name = shown.tzname(None) if shown else "UTC"
    abbreviated = name in ZONE_ABBREVIATIONS and name != "UTC"
    for target, source in offsets:
        for zone, to in _zones_with(target, dated):
            if abbreviated and to is not NAMED_ZONE:
                zone, to = name, ABBREVIATED_ZONE
            if source is None:
                yield zone, "UTC", (to,)
                continue
            for origin, start in _zones_with(source, dated):
                if shown or FIXED_OFFSET not in (to, start):  # Otherwise it is a plain shift.
                    yield zone, origin, (to, start, ZONE_ASSUMED)


def zone_moves(
    values: Sequence[Moment], wanted: Sequence[KnownParts]
) -> Iterator[tuple[Expr, tuple[Choice | None, ...]]]:
    """The calls of `in_zone` that take each value to its goal."""
    value, goal = values[0], wanted[0]
    if "H" not in value.known or goal.is_vague or all_allowed(values, wanted):
        return
    shift = shift_to(values[:1], wanted[:1])
    if "H" not in goal.shown.known:  # A day alone pins down no offset.
        shift = -value.zone.utcoffset(None) if value.zone else None
    if shift is None or abs(shift) > ONE_DAY:
        return
    steady = shift_to(values, wanted) is not None
    for zone, source, choices in dict.fromkeys(_zone_pairs(value, goal, shift, steady)):
        if changed_to_fit(partial(in_zone, zone=zone, source=source), values, wanted):
            yield call("in_zone", IT, zone, *[source] * (source != "UTC")), choices


@solver(in_zone)
def _zones_apart(values: Sequence[Moment], wanted: Sequence[KnownParts]) -> Iterator[Step]:
    return (step(moved, *choices) for moved, choices in zone_moves(values, wanted))
