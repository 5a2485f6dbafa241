"""Operators that round and shift both numbers and dates."""

from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, ROUND_UP, Decimal
from typing import TypeAlias, TypeVar

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.exact import EXACT
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import Moment

Quantity = TypeVar("Quantity", Decimal, Moment)
Amount: TypeAlias = Decimal | timedelta
"""A number goes with a number, and a duration with a date."""

_ZERO = Decimal(0)
_TICK = timedelta(microseconds=1)


def _compute(rule: Callable[..., Decimal], value: Quantity, *amounts: Amount) -> Quantity:
    """Applies a rule about numbers; a date counts as the time since Monday 1 January of year 1."""
    kind = Decimal if isinstance(value, Decimal) else timedelta
    if not (isinstance(amounts[0], kind) and isinstance(amounts[-1], kind)):
        raise Failure("a number goes with a number, and a date with a duration")
    if isinstance(value, Decimal):
        return rule(value, *amounts)
    spans = [value.when - datetime.min, *amounts]
    ticks = rule(*[Decimal(each // _TICK) for each in spans if isinstance(each, timedelta)])
    try:
        return value._replace(when=datetime.min + int(ticks) * _TICK)
    except OverflowError:
        raise Failure("the date would be outside the years 1 to 9999") from None


def _round(mode: str, value: Quantity, step: Amount, start: Amount | None) -> Quantity:
    def rule(plain: Decimal, step: Decimal, start: Decimal = _ZERO) -> Decimal:
        if step <= 0:
            raise Failure("the step is not above zero")
        count = EXACT.divide(EXACT.subtract(plain, start), step).to_integral_value(mode)
        return EXACT.fma(count, step, start)

    return _compute(rule, value, step) if start is None else _compute(rule, value, step, start)


@operator("{value} rounded to the nearest {step}", cost=1.5)
def round_(value: Quantity, step: Amount, start: Amount | None = None) -> Quantity:
    """The nearest multiple of `step`, counted from `start`. A half goes away from zero."""
    return _round(ROUND_HALF_UP, value, step, start)


@operator("{value} rounded down to a multiple of {step}")
def round_down(value: Quantity, step: Amount, start: Amount | None = None) -> Quantity:
    """The multiple of `step` at or below the value, counted from `start`."""
    return _round(ROUND_FLOOR, value, step, start)


@operator("{value} rounded up to a multiple of {step}", cost=2.6)
def round_up(value: Quantity, step: Amount, start: Amount | None = None) -> Quantity:
    """The multiple of `step` at or above the value, counted from `start`."""
    return _round(ROUND_CEILING, value, step, start)


@operator("{value} rounded away from zero to a multiple of {step}", cost=3.6)
def round_away(value: Decimal, step: Decimal) -> Decimal:
    """The next multiple of `step` away from zero, as a spreadsheet's `ROUNDUP` gives."""
    return _round(ROUND_UP, value, step, None)


@operator("{value} rounded toward zero to a multiple of {step}", cost=2.8)
def round_toward_zero(value: Decimal, step: Decimal) -> Decimal:
    """The next multiple of `step` toward zero, which cuts decimals off."""
    return _round(ROUND_DOWN, value, step, None)


@operator("{value} plus {amount}")
def add(value: Quantity, amount: Amount) -> Quantity:
    """A number plus a number, or a date plus a duration."""
    return _compute(EXACT.add, value, amount)
