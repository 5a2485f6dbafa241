"""Arithmetic in SQL. PostgreSQL's decimals have any size; DuckDB's and Spark's have 38 digits."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from likeso.language.operators.numbers.exact import EXACT, plain_number
from likeso.language.operators.numbers.units import Unit, conversion_terms
from likeso.language.sql import NULL, Sql, Term

# All that a floating-point number holds. Rounding to them takes away the noise of its last bits.
DOUBLE_DIGITS = 15


def _without_overflow(sql: Sql, left: Term, mark: str, right: Term) -> str:
    plain = f"{left} {mark} {right}"
    if sql.dialect == "postgres":
        return plain
    function = {"+": "try_add", "-": "try_subtract", "*": "try_multiply"}[mark]
    return sql.as_decimal(sql.pick(f"try({plain})", spark=f"{function}({left.sql}, {right.sql})"))


def _places(left: Term, right: Term, rule: str) -> dict[str, str]:
    both = [each.facts["places"] for each in (left, right) if "places" in each.facts]
    return {"places": rule.format(*both)} if len(both) == 2 else {}


def sum_sql(sql: Sql, left: Term, mark: str, right: Term) -> Term:
    facts = _places(left, right, "greatest({}, {})")
    rounded = left.is_rounded or right.is_rounded
    return Term(_without_overflow(sql, left, mark, right), facts=facts, is_rounded=rounded)


def product_sql(sql: Sql, left: Term, right: Term) -> Term:
    if left.constant is None and right.constant is None:
        written = in_doubles(sql, lambda a, b: f"{a} * {b}", left, right)
    else:
        written = _without_overflow(sql, left, "*", right)
    rounded = left.is_rounded or right.is_rounded
    return Term(written, facts=_places(left, right, "{} + {}"), is_rounded=rounded)


def quotient_sql(sql: Sql, value: Term, divisor: Term) -> Term:
    if divisor.constant is None:
        divided = in_doubles(sql, lambda a, b: f"{a} / nullif({b}, 0)", value, divisor)
        return Term(divided, is_rounded=True)
    if not divisor.constant:
        return Term(NULL)
    return scaled_sql(sql, value, 1 / Fraction(divisor.constant))


def scaled_sql(sql: Sql, value: Term, ratio: Fraction) -> Term:
    if ratio == 1:
        return value
    if (factor := as_short_decimal(ratio)) is not None:
        product = product_sql(sql, value, sql.number(factor))
        return product._replace(facts={})
    above = f" * {ratio.numerator}" * (ratio.numerator != 1)
    return Term(
        in_doubles(sql, lambda a: f"{a}{above} / {ratio.denominator}", value), is_rounded=True
    )


def as_short_decimal(ratio: Fraction) -> Decimal | None:
    """Its decimals must leave room in 38 digits for the number that it multiplies."""
    if (ratio * 10**8).denominator != 1 or abs(ratio) > 10**15:
        return None
    return plain_number(EXACT.divide(ratio.numerator, ratio.denominator))


def in_doubles(sql: Sql, formula: Callable[..., str], *operands: Term) -> str:
    """DuckDB divides only floating-point numbers, and Spark drops decimals from a product."""
    if sql.dialect == "postgres":
        return formula(*map(sql.as_decimal, operands))
    doubles = formula(*(f"CAST({each.sql} AS DOUBLE)" for each in operands))
    layout = sql.text(f"%.{DOUBLE_DIGITS}g")
    return sql.as_decimal(f"{sql.pick('printf', spark='format_string')}({layout}, {doubles})")


def remainder_sql(sql: Sql, value: Term, step: Term) -> str:
    """From zero up to the step, even below zero."""
    return sql.pick(f"({value} % {step} + {step}) % {step}", spark=f"pmod({value.sql}, {step.sql})")


def converted_sql(sql: Sql, value: Term, source: Unit, target: Unit) -> Term:
    """With an offset, only the last step may round, or a result near zero would be all noise."""
    factor, offset, divisor = conversion_terms(source, target)
    if not offset:
        return scaled_sql(sql, value, Fraction(factor, divisor))
    shifted = sum_sql(sql, scaled_sql(sql, value, Fraction(factor)), "+", sql.number(offset))
    return scaled_sql(sql, shifted._replace(facts={}), Fraction(1, divisor))
