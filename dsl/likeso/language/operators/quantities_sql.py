"""Arithmetic, rounding and time in SQL."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction

from likeso.language.operators.numbers.decimals_sql import (
    remainder_sql,
    scaled_sql,
    sum_sql,
)
from likeso.language.operators.time.centuries import century
from likeso.language.operators.time.differences import months_between, time_between, years_between
from likeso.language.operators.time.duration_writing import (
    DurationField,
    duration_fields,
    format_duration,
    rounding_lead,
)
from likeso.language.operators.time.durations import (
    SECONDS_IN,
    days,
    duration_in,
    hours,
    milliseconds,
    minutes,
    seconds,
    seconds_in,
)
from likeso.language.operators.time.instants_sql import (
    having,
    in_the_years,
    in_utc_sql,
    interval_sql,
    later_sql,
    minutes_interval,
    part_sql,
    seconds_between,
    timestamp_literal,
)
from likeso.language.operators.time.offsets import zone_named
from likeso.language.operators.time.periods import (
    MONTHS_IN,
    add_months,
    end_of,
    period_needs,
    start_of,
)
from likeso.language.operators.time.timestamps import (
    _FIRST_AGREED_SERIAL,
    from_timestamp,
    timescale_named,
    timestamp,
)
from likeso.language.operators.time.zones import in_zone
from likeso.language.sql import NULL, Caveat, Inexpressible, Sql, Term, in_sql

# == time/durations.py


def _lasting_sql(sql: Sql, count: Term, unit: str) -> Term:
    sql.differs(
        Caveat("durations finer than a microsecond, or over 30,000 years", r"[.,]\d{4}|\d{7}")
    )
    return Term(scaled_sql(sql, count, Fraction(SECONDS_IN[unit])).sql)


@in_sql(milliseconds, can_fail=False)
def milliseconds_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "milliseconds")


@in_sql(seconds, can_fail=False)
def seconds_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "seconds")


@in_sql(minutes, can_fail=False)
def minutes_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "minutes")


@in_sql(hours, can_fail=False)
def hours_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "hours")


@in_sql(days, can_fail=False)
def days_sql(sql: Sql, count: Term) -> Term:
    return _lasting_sql(sql, count, "days")


@in_sql(duration_in, can_fail=False)
def duration_in_sql(sql: Sql, value: Term, unit: str) -> Term:
    """Whole days and hours are common, so a format need not round; the caveat covers the rest."""
    return Term(
        scaled_sql(sql, Term(value.sql), 1 / Fraction(seconds_in(unit))).sql, facts={"places": "0"}
    )


# == time/duration_writing.py


def _duration_field_sql(sql: Sql, micro: Term, fields: Sequence[DurationField], at: int) -> str:
    field, earlier = fields[at], fields[:at]
    left = f"{micro} % {earlier[-1].size}" if earlier else micro.sql
    count = f"{left} {sql.pick('/', duckdb='//', spark='DIV')} {field.size}"

    def laid_out(before: str, width: int) -> str:
        digits = sql.as_text(count)
        after = sql.text(field.after).sql if field.after else ""
        if "(s)" in field.after:
            one, many = (sql.text(field.after.replace("(s)", end)) for end in ("", "s"))
            after = sql.case((f"{count} = 1", one), otherwise=many)
        padded = sql.padded(Term(digits), width, "0") if width > 1 else digits
        return sql.concat(sql.text(before) if before else "", padded, after)

    piece = laid_out("", field.width)
    may_be_first = all(each.optional for each in earlier)
    if earlier:
        is_on_a_clock = (field.before or earlier[-1].after).endswith(":")
        later = laid_out(field.before, max(field.width, 2 * is_on_a_clock))
        choice = sql.case((f"{micro} >= {earlier[-1].size}", later), otherwise=piece)
        piece = choice if may_be_first and later != piece else later
    if not field.optional:
        return piece
    is_only = f" OR {micro} < {field.size}" * (may_be_first and field is fields[-1])
    return sql.case((f"{count} > 0{is_only}", piece), otherwise=sql.text(""))


@in_sql(format_duration, can_fail=False)
def format_duration_sql(sql: Sql, value: Term, format: str, rounding: str = "down") -> str:
    if format == "ISO":
        raise Inexpressible("likeso has no SQL to write ISO 8601")
    fields, ending = duration_fields(format)
    lead = rounding_lead(rounding, fields[-1].size)

    def written(micro: Term) -> str:
        pieces = [_duration_field_sql(sql, micro, fields, at) for at in range(len(fields))]
        is_negative = f"{value} < 0 AND {micro} >= {fields[-1].size}"
        sign = sql.case((is_negative, sql.text("-")), (f"{micro} >= 0", sql.text("")))
        opening, closing = (sql.text(each) if each else "" for each in (fields[0].before, ending))
        return sql.concat(sign, opening, *pieces, closing)

    micro = f"CAST({sql.truncated(f'abs({value}) * 1000000')} AS BIGINT)" + f" + {lead}" * bool(
        lead
    )
    return sql.let("microseconds", sql.when(f"abs({value}) < 1000000000000", micro), written)


# == time/centuries.py


@in_sql(century)
def century_sql(sql: Sql, value: Term, first: int) -> Term:
    if "c" not in value.facts:
        return value
    if not 1 <= first <= 9900:
        raise Inexpressible("the hundred years must lie between 1 and 9999")
    year = part_sql(sql, "YEAR", value)
    later = f"{first} + ({year} + {-first % 100}) % 100 - {year}"
    years = f"({later}) * INTERVAL {sql.text('1')} YEAR"
    moved = f"{value} + {sql.pick(years, spark=f'make_ym_interval({later})')}"
    same_day = f"extract(DAY FROM {{}}) = extract(DAY FROM {value})"
    placed = sql.let("moved", moved, lambda each: sql.when(same_day.format(each), each))
    if value.facts["c"] != "TRUE":
        placed = sql.case((value.facts["c"], placed), otherwise=value)
    return value._replace(sql=placed)


# == time/periods.py


@in_sql(add_months)
def add_months_sql(sql: Sql, value: Term, count: Decimal) -> Term:
    if count != int(count):
        return Term(NULL)
    if abs(count) > 12_000:
        raise Inexpressible("it moves a date by at most a thousand years")
    moved = in_the_years(sql, value, f"{value} + INTERVAL {sql.text(str(int(count)))} MONTH")
    return having(sql, value, "M" * bool(count % 12), moved)


@in_sql(start_of)
def start_of_sql(sql: Sql, value: Term, period: str) -> Term:
    unit = sql.text(period)
    first = sql.pick(f"date_trunc({unit}, {value})", spark=f"trunc(CAST({value} AS DATE), {unit})")
    facts = {**value.facts, **dict.fromkeys("yMd", "TRUE")}
    start = Term(
        f"CAST({first} AS {sql.pick('TIMESTAMP', spark='TIMESTAMP_NTZ')})", None, facts, True
    )
    return having(sql, value, period_needs(period), start)


@in_sql(end_of)
def end_of_sql(sql: Sql, value: Term, period: str) -> Term:
    start = start_of_sql(sql, value, period)
    if start.sql == NULL:
        return start
    if period == "week":
        return in_the_years(sql, start, f"{start} + {interval_sql(sql, timedelta(days=6))}")
    months = f"INTERVAL {sql.text(str(MONTHS_IN[period]))} MONTH"
    return start._replace(sql=f"{start} + {months} - {interval_sql(sql, timedelta(days=1))}")


# == time/timestamps.py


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


# == time/zones.py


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


# == time/differences.py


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


@in_sql(years_between)
def years_between_sql(sql: Sql, start: Term, stop: Term) -> Term:
    return _whole_periods_sql(sql, start, stop, 12)
