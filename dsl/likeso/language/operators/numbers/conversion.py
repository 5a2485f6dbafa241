"""Converts a number from one unit to another."""

from decimal import Decimal
from functools import lru_cache

from likeso.language.operators.failure import Failure
from likeso.language.operators.numbers.decimals_sql import converted_sql
from likeso.language.operators.numbers.exact import EXACT, quotient
from likeso.language.operators.numbers.units import (
    Unit,
    conversion_terms,
    unit_named,
    unit_of_kind,
    units_spelled,
)
from likeso.language.operators.registry import operator
from likeso.language.sql import Sql, Term, in_sql


def converted(value: Decimal, source: Unit, target: Unit) -> Decimal:
    if source is target:
        return value
    factor, offset, divisor = conversion_terms(source, target)
    return quotient(EXACT.fma(value, factor, offset), Decimal(divisor))


@lru_cache(maxsize=1024)
def _unit_pair(source: str, target: str) -> tuple[Unit, Unit]:
    for unit in (unit_named(target), *units_spelled(target)):
        if unit and (other := unit_of_kind(source, unit.kind)):
            return other, unit
    raise Failure('those are not two units of one kind, such as "km" and "mi"')


@operator("{value} converted from {source} to {target}", cost=1.5)
def convert(value: Decimal, source: str, target: str) -> Decimal:
    """A number of one unit as a number of another."""
    return converted(value, *_unit_pair(source, target))


@in_sql(convert, can_fail=False)
def convert_sql(sql: Sql, value: Term, source: str, target: str) -> Term:
    return converted_sql(sql, value, *_unit_pair(source, target))
