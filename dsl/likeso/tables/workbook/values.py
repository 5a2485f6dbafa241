"""How a workbook stores texts, numbers and dates, in both directions."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import from_excel, to_excel

from likeso.tables.cells import as_text

# A spreadsheet shows and keeps no more, so that `=1.1*3` is 3.3.
EXACT_DIGITS = 15
# Its numbers end a little beyond ten to this power.
_LARGEST_POWER = 300

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_UNSTORABLE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def unescaped(stored: str) -> str:
    """A text without the escapes, such as `_x000D_`, that stand for what XML cannot hold."""
    if "_x" not in stored:
        return stored
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), stored)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def escaped(text: str) -> str:
    return _UNSTORABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


class NumberFormat(NamedTuple):
    code: str
    shows: Literal["number", "day", "moment", "duration"]


GENERAL = NumberFormat("General", "number")
# The built-in formats of East Asia and Thailand differ by country, and a file has only their
# numbers (ECMA-376, part 1, 18.8.30). Each stands here as one of its kind.
_LOCAL_FORMATS = {
    **dict.fromkeys([*range(27, 32), *range(34, 37), *range(50, 59), *range(71, 75), 81], "d/m/y"),
    **dict.fromkeys([32, 33, *range(75, 79), 80], "h:mm"),
    79: "[h]:mm:ss",
}
# Quoted and escaped text, padding, and brackets with a colour, a condition or a language.
_NOT_A_FIELD = re.compile(r'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\]]*\]')


def number_format(number: int, custom: dict[int, str]) -> NumberFormat:
    code = custom.get(number) or BUILTIN_FORMATS.get(number) or _LOCAL_FORMATS.get(number, "")
    fields = set(_NOT_A_FIELD.sub("", code.lower()).partition(";")[0])
    if "[" in fields:
        return NumberFormat(code, "duration")
    if fields & set("hs"):
        return NumberFormat(code, "moment")
    return NumberFormat(code, "day" if fields & set("dmy") else "number")


def read_number(stored: str, shown: NumberFormat, epoch: datetime) -> Any:
    """A date is stored as a count of days. Only its format makes it a date."""
    number = int(stored) if stored.lstrip("-").isdigit() else float(stored)
    if shown.shows == "duration" or (shown.shows != "number" and number >= 0):
        try:
            moment = from_excel(number, epoch, shown.shows == "duration")
            return as_shown(moment, shown)
        except (OverflowError, ValueError):
            pass  # A spreadsheet shows no date either.
    return number if isinstance(number, int) else float(f"{number:.{EXACT_DIGITS}g}")


def as_shown(moment: Any, shown: NumberFormat) -> Any:
    """A midnight is a date where the format has no clock."""
    is_day = shown.shows == "day" and isinstance(moment, datetime) and moment.time() == time()
    return moment.date() if is_day else moment


def stored(value: Any, epoch: datetime) -> str | float | None:
    """What a cell holds for a value: its text, where a workbook has no type that is exact."""
    if not _fits(value, epoch):
        return as_text(value) or None
    if isinstance(value, date | time | timedelta):
        days: float = to_excel(value, epoch)  # type: ignore[no-untyped-call]
        return days
    number: float = value
    return number


def _fits(value: Any, epoch: datetime) -> bool:
    if isinstance(value, int | Decimal):
        number = Decimal(value)
        exact = len(number.as_tuple().digits) <= EXACT_DIGITS
        return exact and abs(number.adjusted()) < _LARGEST_POWER
    if isinstance(value, float):
        return abs(value) < 10.0**_LARGEST_POWER
    if isinstance(value, date | time):
        is_too_early = isinstance(value, date) and value.year < max(epoch.year, 1900)
        return getattr(value, "tzinfo", None) is None and not is_too_early
    return isinstance(value, timedelta)
