"""Operators that read and write dates and times."""

from datetime import datetime, timedelta
from functools import lru_cache

import regex

from likeso.language.operators.calendar import FIELDS, Moment, month_named, tokens
from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.text import compose

# Two-digit years from here up are in the 1900s, as in POSIX.
CENTURY_PIVOT = 69
# Stands in where no year was read. It is a leap year, so that 29 February can be read.
SOME_YEAR = 2000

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
    suffix = "(?i:st|nd|rd|th)?" if field[0] == "d" else ""
    return rf"(?P<{field[0]}>\d{{{least},{width}}}){suffix}"


@lru_cache(maxsize=1024)
def reader(format: str) -> "regex.Pattern[str]":
    """Finds the format in a text, but not as a part of a longer date or time."""
    found = tokens(format)
    numeric = [bool(field) and field[:3] not in ("MMM", "EEE", "a", "aaa") for field, _ in found]
    source = "".join(
        _field_source(field, sum(numeric[max(i - 1, 0) : i + 2]) > 1)
        if field
        else r"\s+".join(map(regex.escape, regex.split(r"\s+", text)))
        for i, (field, text) in enumerate(found)
    )
    letters = "".join(field[:1] for field, _ in found)
    if not letters:
        raise Failure("the date format has no field")
    marks = [regex.escape(text) for _, text in found if text in ("/", "-", ".", ":")]
    before = rf"(?<!\d{marks[0]})" if marks else ""
    after = rf"(?!{marks[-1]}\d)" if marks and marks[-1] != ":" and letters[-1] != "s" else ""
    if "H" in letters and "a" not in letters:
        after += _NO_HALF_DAY
    return regex.compile(rf"(?<!\d){before}{source}(?!\d){after}")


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


@operator("the date in {text}, read as {formats}")
def date(text: str, *formats: str) -> Moment:
    """The date or time in a text, by the first of the formats that finds a real one."""
    for format in formats:
        found = reader(format).search(text)
        while found:
            try:
                return _moment(found.groupdict())
            except (ValueError, OverflowError):
                found = found.re.search(text, found.start() + 1)
    raise Failure("it holds no date in that format")


@lru_cache(maxsize=4096)
def _needs(format: str, known: str) -> bool:
    return any(set(FIELDS[field].needs) - set(known) for field, _ in tokens(format) if field)


@operator("{value} written as {format}")
def format_date(value: Moment, format: str, language: str = "en") -> str:
    """The date or time as text. It fails if the format needs a year, month or day not read."""
    when, known = value
    if _needs(format, known):
        raise Failure("the format needs a part of the date that was not read")
    return "".join([text or FIELDS[field].write(when, language) for field, text in tokens(format)])
