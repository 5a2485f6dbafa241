"""`duration` in SQL, for a text that is only a clock, counts with units, or ISO 8601."""

import re

from likeso.language.operators.time.duration_reading import TIME_UNIT_OF, duration, short_clock_unit
from likeso.language.operators.time.durations import SECONDS_IN
from likeso.language.sql import Caveat, Sql, Term, in_sql

_UNITS = ("weeks", "days", "hours", "minutes", "seconds", "milliseconds")
_COUNT = r"([0-9]{1,9}(?:\.[0-9]{1,3})?)"
_CLOCK = r"([0-9]{1,9}):(?:([0-5][0-9]):)?([0-5][0-9](?:\.[0-9]{1,3})?)"
_ISO = f"^P(?:{_COUNT}W)?(?:{_COUNT}D)?(?:T(?:{_COUNT}H)?(?:{_COUNT}M)?(?:{_COUNT}S)?)?\\Z"


def _with_units() -> str:
    def words(unit: str) -> str:
        return "|".join(re.escape(word) for word, each in TIME_UNIT_OF.items() if each == unit)

    parts = (f"(?:{_COUNT} ?(?:{words(unit)})(?:,? and |,? )?)?" for unit in _UNITS)
    return f"(?i)^ *{''.join(parts)} *\\Z"


@in_sql(duration)
def duration_sql(sql: Sql, text: Term, clock: str = "m:ss") -> str:
    on_a_clock, with_units = f"^ *{_CLOCK} *\\Z", _with_units()
    others = rf"\A(?!{on_a_clock}|{_ISO}|(?i:{with_units.removeprefix('(?i)')}))\D*\d"
    sql.differs(Caveat("durations that are negative, of mixed forms, or among other words", others))

    def count(digits: Term) -> str:
        return sql.as_decimal(f"nullif({digits}, {sql.text('')})")

    def added(found: dict[str, Term]) -> str:
        terms = (f"coalesce({count(each)}, 0) * {SECONDS_IN[unit]}" for unit, each in found.items())
        has_any = f"coalesce({', '.join(count(each) for each in found.values())}) IS NOT NULL"
        return sql.when(has_any, sql.as_decimal(" + ".join(terms)))

    def from_clock(found: dict[str, Term]) -> str:
        first, middle, last = map(count, found.values())
        scale = SECONDS_IN[short_clock_unit(clock)] // 60
        both = f"3600 * {first} + 60 * {middle} + {last}", f"{scale} * (60 * {first} + {last})"
        return f"coalesce({', '.join(map(sql.as_decimal, both))})"

    readings = (
        sql.groups(text, on_a_clock, ("first", "middle", "last"), from_clock),
        sql.groups(text, with_units, _UNITS, added),
        sql.groups(text, _ISO, _UNITS[:5], added),
    )
    return f"coalesce({', '.join(readings)})"
