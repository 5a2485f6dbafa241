"""The century of a year that is written with two digits."""

import re
from collections.abc import Iterator, Sequence

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import Choice
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.goals import dates_shown
from likeso.language.operators.time.instants_sql import part_sql
from likeso.language.operators.time.reading import POSIX_CENTURY, year_from
from likeso.language.operators.time.spellings import date_spellings
from likeso.language.sql import Inexpressible, Sql, Term, in_sql


@operator("{value} with two-digit years counted from {first}", cost=0.0)
def century(value: Moment, first: int) -> Moment:
    """The date with a two-digit year put among the hundred years from `first`."""
    if "c" not in value.known:
        return value
    try:
        return value.at(value.when.replace(year=year_from(first, value.when.year)))
    except (ValueError, OverflowError):
        raise Failure("that century has no such date") from None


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


LEARNED_CENTURY = Choice("learned century", 0.0)
POSIX_AFTER_ALL = Choice("century as in POSIX", 2.0)

# Most dates are past, and a few are some years ahead. So where the rows leave room, the hundred
# years start between these, as they have in spreadsheets.
_USUAL_FIRST_YEARS = (1930, 1950)
# A gap that lets them start there counts as this many times as wide.
_USUAL_GAP_WEIGHT = 4
# Where no output shows a century, the hundred years may start at any of these.
_POSSIBLE_FIRST_YEARS = range(1910, 1980)
_CENTURIES_SHOWN = range(1700, 2200)


def _year_shown(moment: Moment, output: str) -> int | None:
    """The year in the output that has the two digits that were read, or is next to that one."""
    numbers = [int(output[at : at + 4]) for at in _four_digit_starts(output)]
    for apart in 0, 1, -1:
        for year in numbers:
            if year in _CENTURIES_SHOWN and (year - apart - moment.when.year) % 100 == 0:
                return year - apart
    return None


def _four_digit_starts(output: str) -> Iterator[int]:
    """A year may be at either end of a longer run of digits."""
    for run in re.finditer(r"\d{4,}", output):
        yield from (run.start(), run.end() - 4)


def _first_year(shown: Sequence[int], written: set[int]) -> int | None:
    """The hundred years hold those shown, and start in the widest gap between those written."""
    earliest, latest = _USUAL_FIRST_YEARS
    firsts = range(max(shown) - 99, min(shown) + 1) if shown else _POSSIBLE_FIRST_YEARS
    gaps: list[list[int]] = [[]]
    for first in firsts:
        gaps[-1].append(first)
        if first % 100 in written:
            gaps.append([])
    if not firsts:
        return None

    def usual(gap: list[int]) -> list[int]:
        return [first for first in gap if earliest <= first <= latest]

    widest = max(gaps, key=lambda gap: len(gap) * (_USUAL_GAP_WEIGHT if usual(gap) else 1))
    middle = widest[len(widest) // 2]
    return min(usual(widest) or widest, key=lambda first: (first % 10 > 0, abs(first - middle)))


def _century_counts(examples: Sequence[Moment], outputs: Sequence[str]) -> bool:
    """It does for a weekday or an age, and not where a date is only written another way."""
    spellings = date_spellings(tuple(examples), tuple(outputs))
    if best := min(spellings, key=lambda each: (each.start - each.stop, each.cost), default=None):
        return best.stop - best.start < len(outputs[0]) / 2 or any(
            field[0] in "EewU" for field in best.fields
        )
    return not dates_shown(outputs[0])


def century_windows(
    examples: Sequence[Moment], outputs: Sequence[str], others: Sequence[Moment]
) -> Iterator[tuple[int | None, Choice | None]]:
    """The `first` years to offer for `century`, where `None` leaves the dates as they were read."""
    read = {each.when.year for each in (*examples, *others) if "c" in each.known}
    pairs = zip(examples, outputs, strict=True)
    shown = [
        year for each, text in pairs if "c" in each.known and (year := _year_shown(each, text))
    ]
    first = _first_year(shown, {year % 100 for year in read}) if read else None
    differs = first and any(year_from(first, year) != year for year in read)
    if not (first and (shown or differs or _century_counts(examples, outputs))):
        yield None, None
        return
    yield first, LEARNED_CENTURY
    if differs and all(year_from(POSIX_CENTURY, year) == year for year in shown):
        yield None, POSIX_AFTER_ALL
