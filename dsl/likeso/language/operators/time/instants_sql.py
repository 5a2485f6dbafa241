"""Dates in SQL: timestamps without a zone. A duration is a number of seconds."""

from datetime import datetime, timedelta

from likeso.language.operators.time.durations import SECONDS_IN
from likeso.language.sql import NULL, Sql, Term
from likeso.language.sql.terms import Code, bare, bracketed

# A shift by no more than this stays within every engine's timestamps.
_SAFE_SHIFT = timedelta(days=1000 * 365)


def timestamp_literal(sql: Sql, when: datetime) -> str:
    return f"{sql.pick('TIMESTAMP', spark='TIMESTAMP_NTZ')} {sql.text(when.isoformat(' '))}"


def part_sql(sql: Sql, part: str, value: Code) -> str:
    """Such as the `YEAR`, as an integer."""
    extracted = f"extract({part} FROM {bare(value)})"
    return sql.pick(extracted, postgres=sql.as_integer(extracted))


def having(sql: Sql, value: Term, parts: str, result: Term) -> Term:
    """The result, where these parts of the date were read."""
    facts = [value.facts.get("zone" if part == "z" else part) for part in dict.fromkeys(parts)]
    if None in facts or result.sql == NULL:
        return Term(NULL)
    tests = dict.fromkeys(f"{bracketed(f)} IS NOT NULL" for f in facts if f and not is_sure(f))
    return result._replace(sql=sql.when(" AND ".join(tests), result)) if tests else result


def is_sure(fact: str) -> bool:
    return fact == "TRUE" or fact.lstrip("-").isdigit()


def in_the_years(sql: Sql, value: Term, when: str) -> Term:
    """Another time of the same kind as a date. likeso's years go from 1 to 9999."""
    if "y" in value.facts:
        when = sql.let(
            "moved", when, lambda w: sql.when(f"extract(YEAR FROM {w.sql}) BETWEEN 1 AND 9999", w)
        )
    return value._replace(sql=when, constant=None)


def interval_sql(sql: Sql, length: timedelta) -> str:
    for unit in "days", "hours", "minutes", "seconds":
        count, rest = divmod(length, timedelta(seconds=int(SECONDS_IN[unit])))
        if not rest and abs(count) < 2**31:
            return f"INTERVAL {sql.text(str(count))} {unit[:-1].upper()}"
    return seconds_interval(sql, f"{length.total_seconds():f}")


def seconds_interval(sql: Sql, seconds: Code) -> str:
    """For a count that is known to be within the years."""
    micro = f"CAST({sql.truncated(f'{bracketed(seconds)} * 1000000')} AS BIGINT)"
    return sql.pick(
        duckdb=f"to_microseconds({micro})",
        postgres=f"CAST({micro} || {sql.text(' microseconds')} AS INTERVAL)",
        spark=f"make_dt_interval(0, 0, 0, {micro} * 0.000001)",
    )


def minutes_interval(sql: Sql, minutes: str) -> str:
    if is_sure(minutes):
        return interval_sql(sql, timedelta(minutes=int(minutes)))
    return f"{bracketed(minutes)} * INTERVAL {sql.text('1')} MINUTE"


def seconds_between(sql: Sql, start: Code, stop: Code) -> str:
    elapsed = f"{bracketed(stop)} - {bracketed(start)}"
    micro = f"epoch_us({bare(stop)}) - epoch_us({bare(start)})"
    return sql.pick(
        duckdb=sql.as_decimal(f"({micro}) * 0.000001"),
        postgres=f"extract(EPOCH FROM {elapsed})",
        spark=sql.as_decimal(elapsed),
    )


def shifted_sql(sql: Sql, value: Term, seconds: Term) -> Term:
    if seconds.constant is not None and abs(seconds.constant) <= _SAFE_SHIFT:
        mark = "-" if seconds.constant < timedelta(0) else "+"
        return in_the_years(
            sql, value, f"{value} {mark} {interval_sql(sql, abs(seconds.constant))}"
        )
    return value._replace(sql=later_sql(sql, value, seconds))


def later_sql(sql: Sql, start: Term, seconds: Term) -> str:
    """Checks the years first, since a timestamp far outside them is an error."""
    first, last = (
        seconds_between(sql, start, timestamp_literal(sql, each))
        if start.constant is None
        else int((each - start.constant).total_seconds())
        for each in (datetime.min, datetime.max.replace(microsecond=0))
    )
    within = f"{seconds} BETWEEN {first} AND {last}"
    return sql.when(within, f"{start} + {seconds_interval(sql, seconds)}")


def floored_sql(sql: Sql, when: Code, step: timedelta, origin: datetime) -> str:
    """The latest time that is a whole number of steps from the origin, and not after this one."""
    size, start = interval_sql(sql, step), timestamp_literal(sql, origin)
    if sql.dialect != "spark":
        binned = f"({size}, {bare(when)}, {start})"
        return sql.pick(f"time_bucket{binned}", postgres=f"date_bin{binned}")

    def floored(value: Term) -> str:
        over = f"pmod({seconds_between(sql, start, value)}, {step.total_seconds():f})"
        return f"{value} - make_dt_interval(0, 0, 0, {over})"

    return sql.let("time", when, floored)


def in_utc_sql(sql: Sql, value: Term) -> str:
    """A time without a zone is taken as UTC."""
    zone = value.facts.get("zone", "0")
    if zone == "0":
        return value.sql
    return f"{value} - {minutes_interval(sql, zone if is_sure(zone) else f'coalesce({zone}, 0)')}"
