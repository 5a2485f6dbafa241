"""Weeks, months, quarters and years: where they start and end, and moving by them."""

from calendar import monthrange
from collections.abc import Callable, Iterator, Sequence
from datetime import MAXYEAR, MINYEAR, datetime, timedelta
from decimal import Decimal
from functools import partial

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.operators.time.calendar import OUTSIDE_THE_YEARS, Moment
from likeso.language.operators.time.goals import KnownParts, all_allowed, changed_to_fit
from likeso.language.operators.time.instants_sql import having, in_the_years, interval_sql
from likeso.language.sql import NULL, Inexpressible, Sql, Term, in_sql
from likeso.language.tree import Expr, call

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


@in_sql(add_months)
def add_months_sql(sql: Sql, value: Term, count: Decimal) -> Term:
    if count != int(count):
        return Term(NULL)
    if abs(count) > 12_000:
        raise Inexpressible("it moves a date by at most a thousand years")
    moved = in_the_years(sql, value, f"{value} + INTERVAL {sql.text(str(int(count)))} MONTH")
    return having(sql, value, "M" * bool(count % 12), moved)


def period_needs(period: str) -> str:
    if period not in _PERIOD_NEEDS:
        raise Failure('the period is not "week", "month", "quarter" or "year"')
    return _PERIOD_NEEDS[period]


@operator("{value} moved to the first day of its {period:bare}", cost=0.6)
def start_of(value: Moment, period: str) -> Moment:
    """The first day of the date's `"week"`, `"month"`, `"quarter"` or `"year"`, at midnight."""
    value.require(period_needs(period))
    when = value.when
    if period == "week":
        first = datetime.fromordinal(when.toordinal() - when.weekday())
    else:
        first = datetime(when.year, when.month - (when.month - 1) % MONTHS_IN[period], 1)
    return Moment(first, "yMd" + value.known.lstrip("yMd"), value.zone)


@in_sql(start_of)
def start_of_sql(sql: Sql, value: Term, period: str) -> Term:
    unit = sql.text(period)
    first = sql.pick(f"date_trunc({unit}, {value})", spark=f"trunc(CAST({value} AS DATE), {unit})")
    facts = {**value.facts, **dict.fromkeys("yMd", "TRUE")}
    start = Term(
        f"CAST({first} AS {sql.pick('TIMESTAMP', spark='TIMESTAMP_NTZ')})", None, facts, True
    )
    return having(sql, value, period_needs(period), start)


@operator("{value} moved to the last day of its {period:bare}", cost=0.6)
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


@in_sql(end_of)
def end_of_sql(sql: Sql, value: Term, period: str) -> Term:
    start = start_of_sql(sql, value, period)
    if start.sql == NULL:
        return start
    if period == "week":
        return in_the_years(sql, start, f"{start} + {interval_sql(sql, timedelta(days=6))}")
    months = f"INTERVAL {sql.text(str(MONTHS_IN[period]))} MONTH"
    return start._replace(sql=f"{start} + {months} - {interval_sql(sql, timedelta(days=1))}")


USUAL_MONTHS = Choice("usual count of months", 0.0)
ODD_MONTHS = Choice("odd count of months", 2.5)
PERIOD_CHOICES = {
    "month": Choice("month", 0.0),
    "quarter": Choice("quarter", 0.4),
    "week": Choice("week", 0.6),
    "year": Choice("year", 0.8),
}
# One example is enough to believe in these.
_USUAL_MONTH_COUNTS = (1, 2, 3, 6, 9, 12, 18, 24, 36, 48, 60, 120)
_SHORTEST_MONTH = 28


def _months_to(value: Moment, goal: KnownParts) -> int:
    return month_number(goal.start_near(value.when)) - month_number(value.when)


@solver(add_months)
def _months_apart(values: Sequence[Moment], wanted: Sequence[KnownParts]) -> Iterator[Step]:
    if "M" not in wanted[0].shown.known or not (count := _months_to(values[0], wanted[0])):
        return
    usual = abs(count) in _USUAL_MONTH_COUNTS and not wanted[0].is_vague
    if (usual or len(set(wanted)) > 1) and changed_to_fit(
        lambda value: add_months(value, Decimal(count)), values, wanted
    ):
        yield step(call("add_months", IT, count), USUAL_MONTHS if usual else ODD_MONTHS)


def _edge_of(
    edge: Callable[[Moment, str], Moment], period: str, count: int, value: Moment
) -> Moment:
    return edge(add_months(value, Decimal(count)), period)


@solver(start_of, end_of)
def _edges_of_periods(values: Sequence[Moment], wanted: Sequence[KnownParts]) -> Iterator[Step]:
    """Also of the period before or after, as in the first of next month."""
    when, known, _ = wanted[0].shown
    if "Md" not in known or all_allowed(values, wanted):
        return
    for edge in start_of, end_of:
        on_edge = when.day == 1 if edge is start_of else when.day >= _SHORTEST_MONTH
        for period, choice in PERIOD_CHOICES.items():
            if period != "week" and not on_edge:
                continue
            months = MONTHS_IN.get(period, 0)
            for count in dict.fromkeys((0, months, -months)):
                if changed_to_fit(partial(_edge_of, edge, period, count), values, wanted):
                    moved: Expr = call("add_months", IT, count) if count else IT
                    yield step(call(edge.__name__, moved, period), choice)
