"""Objects to a date or time in the output that is not real, or whose century is a guess."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache

from likeso.ambiguity.objections.batch import Batch, indices_of
from likeso.ambiguity.objections.check import Check
from likeso.language.operators.time.month_names import month_named
from likeso.language.printer import show_value
from likeso.language.program import Program
from likeso.language.tree import Example, Row

# Further than this from the examples' years, the century before or after is as good a guess.
NEAR_YEARS = 20

_YEAR = re.compile(r"(?<!\d)(?:18|19|20)\d\d(?=\d{4}(?!\d)|\d\d(?!\d)|(?!\d))")
_SHORT_YEAR = re.compile(r"(?<!y)yy(?!y)")
_FIELD = r"(\d{1,4}|[^\W\d_]{3,})(?:st|nd|rd|th)?"
_GAP = r"(?:[-/.]|[.,]? )"
_DATE = re.compile(rf"(?<![\w.\-/])(?={_FIELD}{_GAP}{_FIELD}{_GAP}(\d{{1,4}})(?![\d.\-/]\d))")
# Not the end of an address such as `10.0.0.7:80` or `0A:1B:86:47`.
_TIME = re.compile(r"(?<![\d:A-Fa-f])(?<!\d\.)\d\d?(?::\d\d){1,2}(?![\d:])")
# The colon before a field of 60 or more, or after a first field of 25 or more.
_LARGE_FIELD = re.compile(r":(?:[6-9]|(?<=(?<!:)(?:2[5-9]|[3-9]\d):))")
# For each order of three fields, the places of the year, the month and the day.
_ORDERS = {"ymd": (0, 1, 2), "dmy": (2, 1, 0), "mdy": (2, 0, 1)}
_DATES_KEPT, _SKELETONS_KEPT = 50_000, 1_000


def _guessed_years(row: Row, output: str) -> list[int]:
    """The years in an output of which the input has only the last two digits."""
    given = " ".join(filter(None, row))
    whole = given + " " + given.replace(",", "")  # `2,053` holds all of `2053`.
    return [int(year) for year in _YEAR.findall(output) if year not in whole and year[2:] in given]


def century_check(program: Program, examples: Sequence[Example]) -> Check | None:
    written = [_YEAR.findall(each.output or "") for each in examples]
    guesses = any(
        _follows(program, each, year)
        for each in examples
        for year in _guessed_years(each.inputs, each.output or "")
    )
    if not all(written) or not (guesses or _SHORT_YEAR.search(str(program))):
        return None
    years = [int(year) for own in written for year in own]
    first = max(min(years) - NEAR_YEARS, min(years) // 100 * 100)
    last = min(max(years) + NEAR_YEARS, max(years) // 100 * 100 + 99)

    def objection(row: Row, output: str) -> str | None:
        for year in _guessed_years(row, output):
            if not first <= year <= last:
                return f'no example shows that the year "{year % 100:02}" means {year}'
        return None

    def suspects(batch: Batch) -> Iterable[int]:
        return batch.output.with_odd(_YEAR, lambda year: not first <= int(year) <= last)

    return Check(objection, suspects)


def _follows(program: Program, example: Example, year: int) -> bool:
    """Whether the year comes from those two digits, and is not like them by chance."""
    ending, other = f"{year % 100:02}", f"{year % 100 ^ 1:02}"
    changed = tuple(cell and cell.replace(ending, other) for cell in example.inputs)
    return f"{year // 100}{other}" in (program.output(changed) or "")


def _readings(fields: tuple[str, str, str]) -> dict[str, bool]:
    """For each order in which three fields look like a date, whether that date is real."""
    found = {}
    for order, (y, m, d) in _ORDERS.items():
        year, month, day = fields[y], fields[m], fields[d]
        if not (len(day) <= 2 and day.isdecimal() and _YEAR.fullmatch(year)):
            continue
        number = int(month) if month.isdecimal() and len(month) <= 2 else month_named(month)
        if number is not None:
            found[order] = _exists(int(year), number, int(day))
    return found


def _exists(year: int, month: int, day: int) -> bool:
    try:
        date(year, month, day)
    except ValueError:
        return False
    return True


def _first_date(output: str) -> dict[str, bool]:
    return next(filter(None, map(_readings, _DATE.findall(output))), {})


@lru_cache(maxsize=_SKELETONS_KEPT)
def _place_of_dates(skeleton: str) -> slice:
    """The stretch of a text that holds all that looks like a date."""
    found = list(_DATE.finditer(skeleton))
    return slice(found[0].start(), max(each.end(3) for each in found)) if found else slice(0)


def real_date_check(program: Program, examples: Sequence[Example]) -> Check | None:
    shown = [_first_date(each.output or "") for each in examples]
    orders = [order for order in _ORDERS if all(own.get(order) for own in shown)]

    passed: set[str] = set()

    def is_unreal(text: str) -> bool:
        readings = _first_date(text)
        real = [readings[order] for order in orders if order in readings]
        return bool(real) and not any(real)

    def objection(row: Row, output: str) -> str | None:
        if is_unreal(output):
            return f"it gives {show_value(output)}, and there is no such date"
        return None

    def suspects(batch: Batch) -> Iterable[int]:
        """Without the times beside them, the same dates come again and again."""
        if passed.issuperset(batch.output.texts):
            return ()
        if len(passed) > _DATES_KEPT:
            passed.clear()
        places = map(_place_of_dates, batch.output.skeletons)
        dates = [text[place] for text, place in zip(batch.output.texts, places, strict=True)]
        new = set(dates) - passed
        unreal = set(filter(is_unreal, new))
        passed.update(new - unreal)
        return indices_of(unreal, dates)

    return Check(objection, suspects) if orders else None


def _unreal_time(row: Row, output: str) -> bool:
    """Whether the program has made up a time that no clock shows. A duration may pass 24 hours."""
    for found in _TIME.finditer(output):
        hour, *rest = map(int, found[0].split(":"))
        unreal = max(rest) > 59 or (hour > 24 and bool(_first_date(output)))
        if unreal and not any(found[0] in cell for cell in row if cell):
            return True
    return False


def real_time_check(program: Program, examples: Sequence[Example]) -> Check | None:
    def objection(row: Row, output: str) -> str | None:
        if _LARGE_FIELD.search(output) and _unreal_time(row, output):
            return f"it gives {show_value(output)}, and there is no such time"
        return None

    def suspects(batch: Batch) -> Iterable[int]:
        return batch.output.matching(_LARGE_FIELD)

    shown = [(row, output or "") for row, output in examples]
    applies = all(_TIME.search(output) and not _unreal_time(row, output) for row, output in shown)
    return Check(objection, suspects) if applies else None
