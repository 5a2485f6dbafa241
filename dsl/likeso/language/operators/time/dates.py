"""Operators that read and write dates and times."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, TypeAlias

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.text import compose
from likeso.language.operators.time.calendar import FIELDS, Moment, month_named, tokens

# Two-digit years from here up are in the 1900s, as in POSIX.
CENTURY_PIVOT = 69
# Stands in where no year was read. It is a leap year, so that 29 February can be read.
SOME_YEAR = 2000
# Days and times of day repeat in a column, so each is read or written once. This many are kept:
# the seconds of a day, or the days of some centuries.
_MOST_REMEMBERED = 90_000
_FORMATS_KEPT = 128
# A format that has read this many is at work on a column, and not just being tried.
_WORTH_COMPILING = 100

Tokens: TypeAlias = tuple[tuple[str, str], ...]

_NAME = r"(?<!\p{L})(?P<name>\p{L}[\p{L}\p{M}]{2,}+)\.?"
_READ = {
    "y": r"(?P<y>\d{4})",
    "yyyy": r"(?P<y>\d{4})",
    "yy": r"(?P<yy>\d\d)",
    "MMM": _NAME,
    "MMMM": _NAME,
    "EEE": r"\p{L}++\.?",
    "EEEE": r"\p{L}++\.?",
    "SSS": r"(?P<S>\d+)",
    "a": r"(?P<a>[AaPp])\.?[Mm](?!\p{L})",
    "aaa": r"(?P<a>[AaPp])\.?[Mm](?!\p{L})",
}
_NO_HALF_DAY = r"(?![\d:.]*\s*[AaPp]\.?[Mm](?!\p{L}))"


def _field_source(field: str, packed: bool) -> str:
    """A number may lack its leading zeros, unless it touches another number."""
    if field in _READ:
        return _READ[field]
    if field[0] not in "MdDHhms":
        raise Failure(f"the date field {field} can be written but not read")
    width = 3 if field[0] == "D" else 2
    least = width if packed and len(field) == width else 1
    suffix = "(?i:st|nd|rd|th|)" if field[0] == "d" else ""
    return rf"(?P<{field[0]}>\d{{{least},{width}}}){suffix}"


def _runs(found: Tokens) -> list[tuple[str, slice]]:
    """A format's tokens, cut into runs whose fields are all of the `day` or all of the `clock`."""
    starts: list[tuple[str, int]] = []
    for index, (field, _) in enumerate(found):
        half = "day" if field and FIELDS[field].needs else "clock"
        if field and (not starts or half != starts[-1][0]):
            starts.append((half, index if starts else 0))
    stops = [*(start for _, start in starts[1:]), len(found)]
    return [
        (half, slice(start, stop))
        for (half, start), stop in zip(starts or [("day", 0)], stops, strict=True)
    ]


def _with_halves(found: Tokens, sources: list[str]) -> str:
    """The sources joined, with a group round all of the day and one round all of the clock."""
    runs = _runs(found)
    if len(runs) > 2:
        return f"(?P<day>(?P<clock>{''.join(sources)}))"
    halves = {half: "".join(sources[span]) for half, span in runs}
    halves |= {half: "" for half in ("day", "clock") if half not in halves}
    return "".join(f"(?P<{half}>{source})" for half, source in halves.items())


@lru_cache(maxsize=1024)
def reader(format: str) -> "regex.Pattern[str]":
    """Finds the format in a text, but not as a part of a longer date or time."""
    found = tokens(format)
    numeric = [bool(field) and field[:3] not in ("MMM", "EEE", "a", "aaa") for field, _ in found]
    sources = [
        _field_source(field, sum(numeric[max(i - 1, 0) : i + 2]) > 1)
        if field
        else r"\s+".join(map(regex.escape, regex.split(r"\s+", text)))
        for i, (field, text) in enumerate(found)
    ]
    source = _with_halves(found, sources)
    letters = "".join(field[:1] for field, _ in found)
    if not letters:
        raise Failure("the date format has no field")
    marks = [regex.escape(text) for _, text in found if text in ("/", "-", ".", ":")]
    before = rf"(?<!\d{marks[0]})" if marks else ""
    after = rf"(?!{marks[-1]}\d)" if marks and marks[-1] != ":" and letters[-1] != "s" else ""
    if "H" in letters and "a" not in letters:
        after += _NO_HALF_DAY
    return regex.compile(rf"(?<!\d){before}{source}(?!\d){after}")


@lru_cache(maxsize=1024)
def _ascii_reader(format: str) -> "re.Pattern[str] | regex.Pattern[str]":
    """Finds in ASCII text just what `reader` does, in half the time."""
    source = reader(format).pattern.replace(r"[\p{L}\p{M}]", r"\p{L}")
    try:
        return re.compile(source.replace(r"\p{L}", "[A-Za-z]"), re.ASCII)
    except re.error:  # It has no way to read a field twice.
        return reader(format)


def _remember(known: dict[Any, Any], key: object, value: object) -> None:
    if len(known) >= _MOST_REMEMBERED:
        known.clear()
    known[key] = value


def _moment(read: dict[str, str]) -> Moment:
    """Raises `ValueError` where there is no such date."""
    get = read.get
    known, year, month, day = "", SOME_YEAR, 1, 1
    if "y" in read:
        known, year = "y", int(read["y"])
    elif "yy" in read:
        known, year = "y", 1900 + CENTURY_PIVOT + (int(read["yy"]) - CENTURY_PIVOT) % 100
    if "M" in read:
        known, month = known + "M", int(read["M"])
    elif "name" in read:
        known, month = known + "M", month_named(compose(read["name"])) or 0
    if "d" in read:
        known, day = known + "d", int(read["d"])
    hour = int(get("H") or get("h") or 0)
    if "a" in read:
        afternoon = read["a"] in "Pp"
        if hour <= 12:
            hour = hour % 12 + 12 * afternoon
        elif not afternoon:
            raise ValueError
    micro = int(read["S"][:6].ljust(6, "0")) if "S" in read else 0
    when = datetime(year, month, day, hour, int(get("m", 0)), int(get("s", 0)), micro)
    if "D" in read:
        known, when = known + "Md", when + timedelta(days=int(read["D"]) - 1)
        if when.year != year:
            raise ValueError
    return Moment(when, known)


@lru_cache(maxsize=_FORMATS_KEPT)
def date_finder(format: str, *others: str) -> Callable[[str], Moment]:
    """`date` for these formats."""
    search = reader(format).search
    quick: Callable[[str], Any] = search
    days: dict[str, datetime] = {}
    clocks: dict[str, timedelta] = {}
    day, clock = map(reader(format).groupindex.__getitem__, ("day", "clock"))
    known, new = "", tuple.__new__  # Half the time of `Moment(...)`.

    def find(text: str) -> Moment:
        nonlocal known, quick
        found = quick(text) if text.isascii() else search(text)
        while found:
            try:
                return new(Moment, (days[found[day]] + clocks[found[clock]], known))
            except KeyError:
                pass
            try:
                when, known = moment = _moment(found.groupdict())
            except (ValueError, OverflowError):
                found = search(text, found.start() + 1)
                continue
            midnight = datetime.fromordinal(when.toordinal())
            _remember(days, found[day], midnight)
            _remember(clocks, found[clock], when - midnight)
            if len(days) + len(clocks) > _WORTH_COMPILING:
                quick = _ascii_reader(format).search
            return moment
        if not others:
            raise Failure("it holds no date in that format")
        return date_finder(*others)(text)

    return find


@operator("the date in {text}, read as {formats}")
def date(text: str, *formats: str) -> Moment:
    """The date or time in a text, by the first of the formats that finds a real one."""
    return date_finder(*formats)(text)


def _run_writer(found: Tokens, half: str, span: slice, language: str) -> Callable[[Moment], str]:
    needs = {part for field, _ in found if field for part in FIELDS[field].needs}
    key_of = datetime.toordinal if half == "day" else datetime.time
    run = found[span]
    texts: dict[object, str] = {}

    def write(value: Moment) -> str:
        if value.known != "yMd" and not needs.issubset(value.known):
            raise Failure("the format needs a part of the date that was not read")
        when = value.when
        if (written := texts.get(key_of(when))) is None:
            written = "".join([text or FIELDS[field].write(when, language) for field, text in run])
            _remember(texts, key_of(when), written)
        return written

    return write


@lru_cache(maxsize=_FORMATS_KEPT)
def date_writer(format: str, language: str = "en") -> Callable[[Moment], str]:
    """`format_date` for this format."""
    found = tokens(format)
    runs = [_run_writer(found, half, span, language) for half, span in _runs(found)]
    return runs[0] if len(runs) == 1 else lambda value: "".join([run(value) for run in runs])


@operator("{value} written as {format}")
def format_date(value: Moment, format: str, language: str = "en") -> str:
    """The date or time as text. It fails if the format needs a year, month or day not read."""
    return date_writer(format, language)(value)
