"""The totals of a list in SQL."""

from likeso.language.operators.numbers.decimals_sql import quotient_sql
from likeso.language.operators.numbers.reading_sql import quantity_sql
from likeso.language.operators.numbers.totals import average, largest, smallest, total
from likeso.language.operators.text.lists.making import present_sql
from likeso.language.sql import Sql, Term, caveats, in_sql


def _over(sql: Sql, items: Term, function: str) -> Term:
    """`sum`, `min` or `max`. They pass over `NULL`, where likeso fails."""

    def reduced(values: Term) -> str:
        each, so_far = sql.variable("number"), sql.variable("sum")
        added = sql.as_decimal(f"try_add({so_far}, {each})")
        summed = f"aggregate({values}, {sql.as_decimal('0')}, ({so_far}, {each}) -> {added})"
        result = sql.pick(
            duckdb=f"list_{function}({values})",
            postgres=f"(SELECT {function}({each}) FROM unnest({values}) AS {each})",
            spark=summed if function == "sum" else f"array_{function}({values})",
        )
        unread = sql.count(sql.only(values, lambda value: f"{value} IS NULL"))
        return sql.when(f"{sql.count(values)} > 0 AND {unread} = 0", result)

    numbers = sql.each(present_sql(sql, items), "item", lambda item: quantity_sql(sql, item))
    return Term(sql.let("numbers", numbers, reduced))


@in_sql(total)
def total_sql(sql: Sql, items: Term) -> Term:
    return _over(sql, items, "sum")


@in_sql(average)
def average_sql(sql: Sql, items: Term) -> Term:
    """The mean of two has few digits, so a format need not round; a caveat covers the rest."""
    sql.differs(caveats.LONG_NUMBERS)
    count = sql.whole_number(sql.count(present_sql(sql, items)))
    return Term(quotient_sql(sql, total_sql(sql, items), count).sql)


@in_sql(smallest)
def smallest_sql(sql: Sql, items: Term) -> Term:
    return _over(sql, items, "min")


@in_sql(largest)
def largest_sql(sql: Sql, items: Term) -> Term:
    return _over(sql, items, "max")
