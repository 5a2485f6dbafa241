"""The rules that make a number of one date: a time since midnight, an age, a month's length."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.intervals import Interval
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.differences import time_between, years_between
from likeso.language.operators.time.durations import counting_steps
from likeso.language.operators.time.goals import ONE_DAY
from likeso.language.operators.time.periods import end_of, months_later
from likeso.language.operators.time.writing import format_date
from likeso.language.tree import Expr, call

FIXED_DAY = Choice("fixed day to count from", 3.5)
MONTH_LENGTH = Choice("length of the month", 2.5)
SUNDAY_FIRST = Choice("weekday counted from Sunday", 1.5)

_OLDEST_AGE = 120
# Two ages agree on some day quite often by chance, so it must then be in these years.
_RECENT_YEARS = range(2005, 2040)


def _fixed_day(when: datetime) -> Expr:
    return call("date", when.date().isoformat(), "y-M-d")


def _whole_numbers(wanted: Sequence[Interval]) -> list[int]:
    """Two or more that differ, since one pins down any day at all; or else none."""
    counts = [int(goal.middle) for goal in wanted if goal.middle == int(goal.middle)]
    return counts if len(counts) == len(wanted) and len(set(counts)) > 1 else []


@solver(time_between)
def _since_midnight(values: Sequence[Moment], wanted: Sequence[Interval]) -> Iterator[Step]:
    if values[0].known.startswith("Hm") and not values[0].zone:
        elapsed = [each.when - datetime.fromordinal(each.when.toordinal()) for each in values]
        since = call("time_between", call("date", "0:00", "H:mm"), IT)
        yield from counting_steps(since, elapsed, wanted)


@solver(time_between)
def _days_from_a_fixed_day(values: Sequence[Moment], wanted: Sequence[Interval]) -> Iterator[Step]:
    if values[0].known.rstrip("c") != "yMd" or not (counts := _whole_numbers(wanted)):
        return
    for sign in 1, -1:
        found = {each.when.toordinal() - sign * n for each, n in zip(values, counts, strict=True)}
        if len(found) == 1 and 1 <= min(found) <= datetime.max.toordinal():
            ends = (_fixed_day(datetime.fromordinal(min(found))), IT)[::sign]
            yield step(call("duration_in", call("time_between", *ends), "days"), FIXED_DAY)


@solver(years_between)
def _ages_on_a_fixed_day(values: Sequence[Moment], wanted: Sequence[Interval]) -> Iterator[Step]:
    """Each age holds for a year, and the day is in all of those: if it can be, 31 December."""
    ages = _whole_numbers(wanted) if values[0].known.rstrip("c") == "yMd" else []
    if not ages or not all(0 <= age <= _OLDEST_AGE for age in ages):
        return
    try:
        pairs = list(zip(values, ages, strict=True))
        first = max(months_later(each.when, 12 * age) for each, age in pairs)
        last = min(months_later(each.when, 12 * (age + 1)) for each, age in pairs) - ONE_DAY
    except Failure:
        return
    if first <= last and (len(set(ages)) > 2 or first.year in _RECENT_YEARS):
        middle = first + timedelta((last - first).days // 2)
        day = datetime(first.year, 12, 31) if first.year < last.year else middle
        yield step(call("years_between", IT, _fixed_day(day)), FIXED_DAY)


@solver(end_of)
def _lengths_of_months(values: Sequence[Moment], wanted: Sequence[str]) -> Iterator[Step]:
    if values[0].known.startswith("yM") and wanted[0][:2].isdecimal():
        lengths = [str(monthrange(each.when.year, each.when.month)[1]) for each in values]
        if [output.split(" ")[0] for output in wanted] == lengths:
            yield step(call("format_date", call("end_of", IT, "month"), "d"), MONTH_LENGTH)


@solver(format_date)
def _weekdays_from_sunday(values: Sequence[Moment], wanted: Sequence[str]) -> Iterator[Step]:
    numbers = [str(each.when.isoweekday() % 7 + 1) for each in values]
    if values[0].known.startswith(("yMd", "E")) and numbers == list(wanted):
        yield step(call("format_date", call("add", IT, call("days", 1)), "e"), SUNDAY_FIRST)
