"""Weeks, months, quarters and years: where they start and end, and moving by them."""

from calendar import monthrange
from datetime import MAXYEAR, MINYEAR, datetime, timedelta
from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import OUTSIDE_THE_YEARS, Moment

MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_PERIOD_NEEDS = {"week": "yMd", "month": "yM", "quarter": "yM", "year": "y"}


def month_number(when: datetime) -> int:
    """Months since the start of year 0."""
    return 12 * when.year + when.month - 1


def months_later(when: datetime, count: int) -> datetime:
    year, month = divmod(month_number(when) + count, 12)
    if not MINYEAR <= year <= MAXYEAR:
        raise Failure(OUTSIDE_THE_YEARS)
    return when.replace(year, month + 1, min(when.day, monthrange(year, month + 1)[1]))


@operator("{value} plus {count} months", cost=1.5)
def add_months(value: Moment, count: Decimal) -> Moment:
    """The date so many months later. A day that the month lacks becomes its last."""
    if count != int(count):
        raise Failure("the count of months is not whole")
    if int(count) % 12:
        value.require("M")
    return value.at(months_later(value.when, int(count)))


def period_needs(period: str) -> str:
    if period not in _PERIOD_NEEDS:
        raise Failure('the period is not "week", "month", "quarter" or "year"')
    return _PERIOD_NEEDS[period]


@operator("the first day of the {period} of {value}", cost=1.5)
def start_of(value: Moment, period: str) -> Moment:
    """The first day of the date's `"week"`, `"month"`, `"quarter"` or `"year"`, at midnight."""
    value.require(period_needs(period))
    when = value.when
    if period == "week":
        first = datetime.fromordinal(when.toordinal() - when.weekday())
    else:
        first = datetime(when.year, when.month - (when.month - 1) % MONTHS_IN[period], 1)
    return Moment(first, "yMd" + value.known.lstrip("yMd"), value.zone)


@operator("the last day of the {period} of {value}", cost=1.5)
def end_of(value: Moment, period: str) -> Moment:
    """The last day of the date's `"week"`, `"month"`, `"quarter"` or `"year"`, at midnight."""
    start = start_of(value, period)
    if period != "week":
        last = months_later(start.when, MONTHS_IN[period] - 1)
        return start.at(last.replace(day=monthrange(last.year, last.month)[1]))
    try:
        return start.at(start.when + timedelta(days=6))
    except OverflowError:
        raise Failure(OUTSIDE_THE_YEARS) from None
