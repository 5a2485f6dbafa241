"""The fields of a date format: how each is written. The letters are Unicode's (LDML)."""

from collections.abc import Callable
from datetime import datetime, timezone
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.numbers.words import ordinal_ending
from likeso.language.operators.time.month_names import names
from likeso.language.operators.time.offsets import offset_text

# Days and times of day repeat in a column, so each is read or written once. This many are kept:
# the seconds of a day, or the days of some centuries.
_MOST_REMEMBERED = 90_000
FORMATS_KEPT = 256
OUTSIDE_THE_YEARS = "the date would be outside the years 1 to 9999"

Tokens: TypeAlias = tuple[tuple[str, str], ...]


class Moment(NamedTuple):
    """A date or a time, as a clock on the wall shows it."""

    when: datetime
    known: str
    """The parts that were read, in the order `yMdHmsS`; then `c` if the year had no century, and
    `z` if there is a zone. `E` is a weekday without a date."""
    zone: timezone | None = None

    def at(self, when: datetime) -> "Moment":
        return Moment(when, self.known, self.zone)

    def require(self, parts: str) -> None:
        if not all(part in self.known for part in parts):
            raise Failure("it needs a part of the date that was not read")


def _ordinal(count: int) -> str:
    return f"{count}{ordinal_ending(count)}"


def _week_from_sunday(when: datetime) -> int:
    """1 January is in week 1, as in North America and in a spreadsheet's `WEEKNUM`."""
    days_before = when.replace(month=1, day=1).isoweekday() % 7
    return (days_before + when.timetuple().tm_yday + 6) // 7


class Field(NamedTuple):
    needs: str
    write: Callable[[datetime, str], str]


FIELDS = {
    "y": Field("y", lambda when, _: str(when.year)),
    "yy": Field("y", lambda when, _: f"{when.year % 100:02}"),
    "yyyy": Field("y", lambda when, _: f"{when.year:04}"),
    "YYYY": Field("yMd", lambda when, _: f"{when.isocalendar().year:04}"),
    "Qo": Field("M", lambda when, _: _ordinal((when.month + 2) // 3)),
    "Q": Field("M", lambda when, _: str((when.month + 2) // 3)),
    "M": Field("M", lambda when, _: str(when.month)),
    "MM": Field("M", lambda when, _: f"{when.month:02}"),
    "MMM": Field("M", lambda when, language: names("MMM", language)[when.month - 1]),
    "MMMM": Field("M", lambda when, language: names("MMMM", language)[when.month - 1]),
    "w": Field("yMd", lambda when, _: str(when.isocalendar().week)),
    "ww": Field("yMd", lambda when, _: f"{when.isocalendar().week:02}"),
    "d": Field("d", lambda when, _: str(when.day)),
    "dd": Field("d", lambda when, _: f"{when.day:02}"),
    "do": Field("d", lambda when, _: _ordinal(when.day)),
    "D": Field("yMd", lambda when, _: str(when.timetuple().tm_yday)),
    "DDD": Field("yMd", lambda when, _: f"{when.timetuple().tm_yday:03}"),
    "F": Field("d", lambda when, _: str((when.day + 6) // 7)),
    "EEE": Field("yMd", lambda when, language: names("EEE", language)[when.weekday()]),
    "EEEE": Field("yMd", lambda when, language: names("EEEE", language)[when.weekday()]),
    "H": Field("", lambda when, _: str(when.hour)),
    "HH": Field("", lambda when, _: f"{when.hour:02}"),
    "h": Field("", lambda when, _: str(when.hour % 12 or 12)),
    "hh": Field("", lambda when, _: f"{when.hour % 12 or 12:02}"),
    "m": Field("", lambda when, _: str(when.minute)),
    "mm": Field("", lambda when, _: f"{when.minute:02}"),
    "s": Field("", lambda when, _: str(when.second)),
    "ss": Field("", lambda when, _: f"{when.second:02}"),
    "SSS": Field("", lambda when, _: f"{when.microsecond // 1000:03}"),
    "a": Field("", lambda when, _: "AM" if when.hour < 12 else "PM"),
    "aaa": Field("", lambda when, _: "am" if when.hour < 12 else "pm"),
    "aaaa": Field("", lambda when, _: "a.m." if when.hour < 12 else "p.m."),
    "SSSSSS": Field("", lambda when, _: f"{when.microsecond:06}"),
    "LLL": Field("M", lambda when, language: names("LLL", language)[when.month - 1]),
    "LLLL": Field("M", lambda when, language: names("LLLL", language)[when.month - 1]),
    "e": Field("yMd", lambda when, _: str(when.isoweekday())),
    "U": Field("yMd", lambda when, _: str(_week_from_sunday(when))),
    "xx": Field("z", lambda when, _: offset_text(when.utcoffset(), "")),
    "xxx": Field("z", lambda when, _: offset_text(when.utcoffset(), ":")),
    "XXX": Field("z", lambda when, _: offset_text(when.utcoffset(), ":").replace("+00:00", "Z")),
    "z": Field("z", lambda when, _: when.tzname() or ""),
}

_TOKEN = lazy_regex(r"(?P<field>do|Qo|([A-Za-z])\2*)|(?:'[^']*')+|[^A-Za-z']+|(?P<open>')")


@lru_cache(maxsize=4096)
def tokens(format: str) -> Tokens:
    """A format as pairs of a field and a literal, one of which is empty."""
    found = []
    for token in _TOKEN.finditer(format):
        if token["open"]:
            raise Failure("the date format has a ' that is not closed")
        if field := token["field"]:
            if field not in FIELDS:
                raise Failure(f"{field} is not a date field; put plain letters in single quotes")
            found.append((field, ""))
        else:
            found.append(("", unquoted(token[0])))
    return tuple(found)


_QUOTE_MARK = lazy_regex("'('?)")
_NEEDS_QUOTES = lazy_regex("[A-Za-z]+(?:(?:'')+[A-Za-z]+)*")


def unquoted(text: str) -> str:
    return _QUOTE_MARK.sub(r"\1", text) if "'" in text else text


@lru_cache(maxsize=1024)
def quote_letters(text: str) -> str:
    """Plain text as it is written inside a format."""
    return _NEEDS_QUOTES.sub(r"'\g<0>'", text.replace("'", "''"))


def format_runs(found: Tokens) -> list[tuple[str, slice]]:
    """A format's tokens, cut into runs whose fields are all of the `day` or all of the `clock`."""
    starts: list[tuple[str, int]] = []
    for index, (field, _) in enumerate(found):
        half = "day" if field and FIELDS[field].needs not in ("", "z") else "clock"
        if field and (not starts or half != starts[-1][0]):
            starts.append((half, index if starts else 0))
    stops = [*(start for _, start in starts[1:]), len(found)]
    return [
        (half, slice(start, stop))
        for (half, start), stop in zip(starts or [("day", 0)], stops, strict=True)
    ]


def remember_part(known: dict[Any, Any], key: object, value: object) -> None:
    if len(known) >= _MOST_REMEMBERED:
        known.clear()
    known[key] = value
