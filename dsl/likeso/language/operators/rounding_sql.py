"""Rounding and shifting in SQL."""

from datetime import datetime, timedelta
from decimal import Decimal

from likeso.language.operators.numbers.arithmetic import significant
from likeso.language.operators.numbers.decimals_sql import DOUBLE_DIGITS, remainder_sql, sum_sql
from likeso.language.operators.rounding import (
    Amount,
    add,
    round_,
    round_away,
    round_down,
    round_toward_zero,
    round_up,
)
from likeso.language.operators.time.durations import MICROSECOND
from likeso.language.operators.time.instants_sql import (
    floored_sql,
    in_the_years,
    interval_sql,
    shifted_sql,
)
from likeso.language.sql import NULL, Inexpressible, Sql, Term, in_sql


def _below_sql(sql: Sql, value: Term, step: Decimal, start: Decimal) -> Term:
    """The multiple at or below a number."""

    def below(number: Term) -> Term:
        counted = sum_sql(sql, number, "-", sql.number(start)) if start else number
        return sum_sql(sql, number, "-", Term(remainder_sql(sql, counted, sql.number(step))))

    return Term(sql.let("number", value, below))


def _rounded_sql(sql: Sql, mode: str, value: Term, step: Amount, start: Amount | None) -> Term:
    if isinstance(step, timedelta) and value.is_date:
        origin = start if isinstance(start, timedelta) else timedelta(0)
        return (
            _rounded_date_sql(sql, mode, value, step, origin) if step > timedelta(0) else Term(NULL)
        )
    if not isinstance(step, Decimal) or isinstance(start, timedelta) or step <= 0:
        return Term(NULL)
    first, power = start or Decimal(0), step.normalize().as_tuple()
    if mode == "nearest" and not first and power.digits == (1,):
        return Term(sql.as_decimal(f"round({value}, {-int(power.exponent)})"))

    def down(number: Term) -> Term:
        return _below_sql(sql, number, step, first)

    def up(number: Term) -> Term:
        return Term(f"-{_below_sql(sql, Term(f'-{number}'), step, -first)}")

    def moved(mark: str) -> Term:
        return sum_sql(sql, value, mark, sql.number(step / 2))

    if mode in ("down", "up"):
        return down(value) if mode == "down" else up(value)
    above, below = {
        "nearest": (down(moved("+")), up(moved("-"))),
        "away": (up(value), down(value)),
        "toward": (down(value), up(value)),
    }[mode]
    return Term(sql.case((f"{value} >= {sql.number(first)}", above), otherwise=below))


def _rounded_date_sql(sql: Sql, mode: str, value: Term, step: timedelta, start: timedelta) -> Term:
    if step > timedelta(days=365_000) or step % timedelta(seconds=1):
        raise Inexpressible("a date's step must be whole seconds, and under a thousand years")
    lead = {"down": timedelta(0), "nearest": step / 2, "up": step - MICROSECOND}[mode]
    led = f"{value} + {interval_sql(sql, lead)}" if lead else value.sql
    return in_the_years(sql, value, floored_sql(sql, led, step, datetime.min + start % step))


@in_sql(round_)
def round_sql(sql: Sql, value: Term, step: Amount, start: Amount | None = None) -> Term:
    return _rounded_sql(sql, "nearest", value, step, start)


@in_sql(round_down)
def round_down_sql(sql: Sql, value: Term, step: Amount, start: Amount | None = None) -> Term:
    return _rounded_sql(sql, "down", value, step, start)


@in_sql(round_up)
def round_up_sql(sql: Sql, value: Term, step: Amount, start: Amount | None = None) -> Term:
    return _rounded_sql(sql, "up", value, step, start)


@in_sql(round_away)
def round_away_sql(sql: Sql, value: Term, step: Decimal) -> Term:
    return _rounded_sql(sql, "away", value, step, None)


@in_sql(round_toward_zero)
def round_toward_zero_sql(sql: Sql, value: Term, step: Decimal) -> Term:
    return _rounded_sql(sql, "toward", value, step, None)


@in_sql(significant, can_fail=False)
def significant_sql(sql: Sql, value: Term, digits: int) -> Term:
    """A logarithm can be one off only so near a power of ten that both roundings give the power."""
    if not 0 < digits < DOUBLE_DIGITS:
        raise Inexpressible(f"it rounds to between 1 and {DOUBLE_DIGITS - 1} digits")

    def decimals(number: Term) -> str:
        first = sql.as_integer(f"floor(log10(nullif(abs({number}), 0)))")
        return f"{digits - 1} - coalesce({first}, 0)"

    def rounded(places: Term) -> str:
        if sql.dialect == "postgres":
            return f"round({value}, {places})"
        # The other engines round a decimal only to a constant number of places.
        step, half = (
            Term(sql.as_decimal(sql.concat(sql.text(lead), sql.as_text(power))))
            for lead, power in (("1e", f"-{places}"), ("5e", f"-1 - {places}"))
        )
        size = sql.let(
            "raised",
            sum_sql(sql, Term(f"abs({value})"), "+", half),
            lambda each: sum_sql(sql, each, "-", Term(f"{each} % nullif({step}, 0)")),
        )
        return sql.let("size", size, lambda n: sql.case((f"{value} < 0", f"-{n}"), otherwise=n))

    about = f"the decimals that leave {digits} digits"
    result = sql.step("significant", sql.let("places", decimals(value), rounded, about))
    return Term(result, facts={"places": f"greatest({decimals(Term(result))}, 0)"})


@in_sql(add)
def add_sql(sql: Sql, value: Term, amount: Term) -> Term:
    return shifted_sql(sql, value, amount) if value.is_date else sum_sql(sql, value, "+", amount)
