"""The operator that reads a date or a time."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import (
    FORMATS_KEPT,
    Moment,
    Tokens,
    format_runs,
    remember_part,
    tokens,
)
from likeso.language.operators.time.month_names import month_named, weekday_named
from likeso.language.operators.time.offsets import ZONE_SOURCE, zone_at, zone_named

# Two-digit years are read into the hundred years from here, as in POSIX.
POSIX_CENTURY = 1969
# Stands in where no year was read. It is a leap year, so that 29 February can be read.
SOME_YEAR = 2000

# `PM`, `p.m.` or `p. m.`; or just `p`, straight after the minutes.
HALF_DAY_SOURCE = r"(?:[AaPp]\.?\s?[Mm]|(?<=:\d\d)[AaPp](?!\d))(?!\p{L})"
_NO_HALF_DAY = rf"(?![\d:.]*\s*{HALF_DAY_SOURCE})"
_FIELD_SOURCES = {
    "yy": r"(?P<yy>\d\d)",
    **dict.fromkeys(("y", "yyyy", "YYYY"), r"(?P<y>\d{4})"),
    "Q": r"(?P<Q>[1-4])",
    **dict.fromkeys(
        ("MMM", "MMMM", "LLL", "LLLL"), r"(?<!\p{L})(?P<MMM>\p{L}[\p{L}\p{M}]{2,}+)\.?"
    ),
    **dict.fromkeys(("EEE", "EEEE"), r"\p{L}++\.?"),
    **dict.fromkeys(("SSS", "SSSSSS"), r"(?P<S>\d+)"),
    **dict.fromkeys(("a", "aaa", "aaaa"), rf"(?P<a>{HALF_DAY_SOURCE})"),
    **dict.fromkeys(("xx", "xxx", "XXX", "z"), rf"(?P<z>{ZONE_SOURCE})"),
}
# Beside other fields, a weekday is passed over.
_LONE_WEEKDAYS = {
    **dict.fromkeys(("EEE", "EEEE"), r"(?<!\p{L})(?P<E>\p{L}++)"),
    "e": r"(?<!\d)(?P<e>[0-7])(?!\d)",
}
_TEXT_FIELDS = ("MMM", "LLL", "EEE", "a", "x", "X", "z")
_WHITE_RUN = lazy_re(r"\s+")


def _field_source(field: str, packed: bool) -> str:
    """A number may lack its leading zeros, unless it touches another number."""
    if field in _FIELD_SOURCES:
        return _FIELD_SOURCES[field]
    if field[0] not in "MwdDHhms":
        raise Failure(f"the date field {field} can be written but not read")
    width = 3 if field[0] == "D" else 2
    least = width if packed and len(field) == width else 1
    suffix = "(?i:st|nd|rd|th|)" if field[0] == "d" else ""
    return rf"(?P<{field[0]}>\d{{{least},{width}}}){suffix}"


def _with_halves(found: Tokens, sources: list[str]) -> str:
    """The sources joined, with a group round all of the day and one round all of the clock."""
    runs = format_runs(found)
    if len(runs) > 2:
        return f"(?P<day>(?P<clock>{''.join(sources)}))"
    halves = {half: "".join(sources[span]) for half, span in runs}
    halves |= {half: "" for half in ("day", "clock") if half not in halves}
    return "".join(f"(?P<{half}>{source})" for half, source in halves.items())


@lru_cache(maxsize=1024)
def reader_source(format: str) -> str:
    """A regex that finds the format in a text, but not as a part of a longer date or time."""
    if format in _LONE_WEEKDAYS:
        return rf"(?P<day>{_LONE_WEEKDAYS[format]})(?P<clock>)"
    found = tokens(format)
    numeric = [bool(field) and not field.startswith(_TEXT_FIELDS) for field, _ in found]
    sources = [
        _field_source(field, sum(numeric[max(i - 1, 0) : i + 2]) > 1)
        if field
        else r"\s+".join(map(re.escape, _WHITE_RUN.split(text)))
        for i, (field, text) in enumerate(found)
    ]
    source = _with_halves(found, sources)
    letters = "".join(field[:1] for field, _ in found)
    if not letters:
        raise Failure("the date format has no field")
    marks = [re.escape(text) for _, text in found if text in ("/", "-", ".", ":")]
    before = rf"(?<!\d{marks[0]})" if marks else ""
    if letters[0] in "Hh" and "a" in letters and not marks:
        before = r"(?<!\d[:.])"  # There is no `10pm` in `5:10pm`.
    after = rf"(?!{marks[-1]}\d)" if marks and marks[-1] != ":" and letters[-1] != "s" else ""
    if "H" in letters and "a" not in letters:
        after += _NO_HALF_DAY
    return rf"(?<!\d){before}{source}(?!\d){after}"


@lru_cache(maxsize=1024)
def _date_regex(format: str, for_ascii: bool) -> "re.Pattern[str] | regex.Pattern[str]":
    """For ASCII text, `re` finds just what `regex` does, and compiles and runs in half the time."""
    source = reader_source(format)
    if not for_ascii:
        return regex.compile(source)
    plain = source.replace(r"[\p{L}\p{M}]", r"\p{L}").replace(r"\p{L}", "[A-Za-z]")
    try:
        return re.compile(plain, re.ASCII)
    except re.error:  # It has no way to read a field twice.
        return regex.compile(source)


def year_from(first: int, year: int) -> int:
    """The year that ends in the same two digits, among the hundred from `first`."""
    return first + (year - first) % 100


def _day_read(read: Mapping[str, str]) -> tuple[datetime, str]:
    if "E" in read or "e" in read:
        weekday = weekday_named(read["E"]) if "E" in read else int(read["e"]) or 7
        return datetime.fromisocalendar(SOME_YEAR, 2, weekday or 0), "E"
    known, year, month, day = "", SOME_YEAR, 1, 1
    if "y" in read:
        known, year = "y", int(read["y"])
    elif "yy" in read:
        known, year = "y", year_from(POSIX_CENTURY, int(read["yy"]))
    if "D" in read:
        when = datetime(year, 1, 1) + timedelta(days=int(read["D"]) - 1)
        if when.year != year:
            raise ValueError
        return when, known + "Md"
    if "M" in read:
        known, month = known + "M", int(read["M"])
    elif "MMM" in read:
        known, month = known + "M", month_named(read["MMM"]) or 0
    elif "Q" in read:
        known, month = known + "M", 3 * int(read["Q"]) - 2
    elif "w" in read and known:
        return datetime.fromisocalendar(year, int(read["w"]), 1), "yMd"
    if "d" in read:
        known, day = known + "d", int(read["d"])
    return datetime(year, month, day), known


def moment_read(read: Mapping[str, str]) -> Moment:
    """The moment with these texts in its fields. Raises `ValueError` where there is none."""
    when, known = _day_read(read)
    get = read.get
    hour = int(get("H") or get("h") or 0)
    if "a" in read:
        afternoon = read["a"][0] in "Pp"
        if hour <= 12:
            hour = hour % 12 + 12 * afternoon
        elif not afternoon:
            raise ValueError
    micro = int(read["S"][:6].ljust(6, "0")) if "S" in read else 0
    when = datetime(
        when.year, when.month, when.day, hour, int(get("m", 0)), int(get("s", 0)), micro
    )
    known += "H" * ("H" in read or "h" in read) + "".join([part for part in "msS" if part in read])
    known += "c" * ("yy" in read and "y" not in read)
    if "z" not in read:
        return Moment(when, known)
    try:
        return Moment(when, known + "z", zone_at(when.replace(tzinfo=zone_named(read["z"]))))
    except Failure:
        raise ValueError from None


@lru_cache(maxsize=FORMATS_KEPT)
def date_finder(format: str, *others: str) -> Callable[[str], Moment]:
    """`date` for these formats. A regex is compiled only once a text needs it."""
    reader_source(format)
    searches: list[Any] = [None, None]  # For other text, and for ASCII.
    days: dict[str, datetime] = {}
    clocks: dict[str, tuple[timedelta, Any]] = {}
    day_group = clock_group = 0
    known, new = "", tuple.__new__  # Half the time of `Moment(...)`.

    def find(text: str) -> Moment:
        nonlocal known, day_group, clock_group
        plain = text.isascii()
        if (search := searches[plain]) is None:
            compiled = _date_regex(format, plain)
            search = searches[plain] = compiled.search
            day_group, clock_group = compiled.groupindex["day"], compiled.groupindex["clock"]
        found = search(text)
        while found:
            day, clock = found[day_group], found[clock_group]
            try:
                since_midnight, zone = clocks[clock]
                return new(Moment, (days[day] + since_midnight, known, zone))
            except KeyError:
                pass
            read = found.groupdict()
            try:
                when, known, zone = moment = moment_read(read)
            except (ValueError, OverflowError):
                found = search(text, found.start() + 1)
                continue
            midnight = datetime.fromordinal(when.toordinal())
            if "/" not in read.get("z", ""):  # A named zone's offset depends on the day.
                remember_part(days, day, midnight)
                remember_part(clocks, clock, (when - midnight, zone))
            return moment
        if not others:
            raise Failure("it holds no date in that format")
        return date_finder(*others)(text)

    return find


@operator("the date in {text}, read as {formats}", cost=0.9)
def date(text: str, *formats: str) -> Moment:
    """The date or time in a text, by the first of the formats that finds a real one."""
    return date_finder(*formats)(text)
