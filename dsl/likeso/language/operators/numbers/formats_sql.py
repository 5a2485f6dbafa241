"""The formats of numbers in SQL."""

from decimal import Decimal
from fractions import Fraction
from functools import partial

from likeso.language.operators.numbers.decimals_sql import quotient_sql, scaled_sql
from likeso.language.operators.numbers.formats import Layout, format_number, layouts
from likeso.language.operators.numbers.unit_formats import format_compound, format_scaled
from likeso.language.sql import Caveat, Inexpressible, Sql, Term, in_sql
from likeso.language.sql.values import DECIMAL_PLACES


@in_sql(format_number, can_fail=False)
def format_number_sql(
    sql: Sql, value: Term, format: str, point: str = ".", group: str = ","
) -> str:
    positive, negative = layouts(format)
    if positive.power_mark:
        raise Inexpressible("likeso has no SQL for scientific notation")
    if positive.unit is None and value.is_rounded:
        raise Inexpressible("it keeps fewer digits of a quotient, so the format must round")
    if positive.keeps_zeros and "places" not in value.facts:
        raise Inexpressible("its numbers do not remember their zeros, which `~` needs")
    if positive.keeps_zeros:
        sql.differs(Caveat("the last zeros of a percentage or a power of ten", r"\d[eE]|[%‰]"))
    zero = format.split(";")[2:]

    def side(layout: Layout, digits: Term) -> str:
        fraction = _fraction(sql, digits, positive, value.facts.get("places"), point)
        return _laid_out(sql, _whole(sql, digits, layout, group), fraction, layout)

    def by_sign(number: Term) -> str:
        arms = [(f"{number} = 0", sql.text(each).sql) for each in zero]
        if negative == positive._replace(prefix="-" + positive.prefix) and not positive.width:
            usual = sql.concat(sql.minus_of(number), digits_of(number, positive))
        else:
            arms.append((f"{number} < 0", digits_of(number, negative)))
            usual = digits_of(number, positive)
        return sql.case(*arms, otherwise=usual) if arms else usual

    def digits_of(number: Term, layout: Layout) -> str:
        written = _plain_text(sql, f"abs({number.sql})")
        return sql.let("digits", written, lambda digits: side(layout, digits))

    rounded = _rounded(sql, value, positive)
    if format.count(";") == 0 and point == "." and (plain := _plain(sql, rounded, positive)):
        return plain
    return sql.let("rounded", rounded, by_sign, "the number with the decimals of its format")


@in_sql(format_scaled, can_fail=False)
def format_scaled_sql(sql: Sql, value: Term, ratio: Decimal, *formats: str) -> str:
    format_scaled(ratio, ratio, *formats)  # It checks the constants.

    def scaled(number: Term, power: int) -> str:
        positive, _ = layouts(formats[power])
        written = format_number_sql(sql, number, formats[power])
        if power == len(formats) - 1:
            return written
        fits = f"abs({_rounded(sql, number, positive)}) < {sql.number(ratio)}"
        larger = scaled_sql(sql, value, Fraction(ratio) ** -(power + 1))
        return sql.case((fits, written), otherwise=named(larger, power + 1))

    def named(number: Term, power: int) -> str:
        return sql.let("scaled", number, lambda each: scaled(number._replace(sql=each.sql), power))

    return scaled(value, 0)


@in_sql(format_compound, can_fail=False)
def format_compound_sql(sql: Sql, value: Term, ratio: Decimal, *formats: str) -> str:
    format_compound(ratio, ratio, *formats)  # It checks the constants.
    last, _ = layouts(formats[-1])
    if last.unit is None or any(";" in each for each in formats):
        raise Inexpressible("likeso has SQL only where the last format rounds, and none has a `;`")

    def written(number: Term) -> str:
        size, pieces = Term(f"abs({number})"), list[str]()
        for power, format in zip(reversed(range(len(formats))), formats, strict=True):
            unit = sql.number(ratio**power)
            left = Term(f"{size} % {sql.number(ratio ** (power + 1))}") if pieces else size
            if power:
                left = quotient_sql(sql, Term(f"{left} - {size} % {unit}"), unit)
            pieces.append(sql.let("part", left, partial(format_number_sql, sql, format=format)))
        return sql.concat(sql.minus_of(number), *map(Term, pieces))

    return sql.let("number", sql.as_decimal(_rounded(sql, value, last)), written)


def _decimals(layout: Layout) -> int | None:
    return None if layout.unit is None else -layout.unit.adjusted()


def _rounded(sql: Sql, value: Term, layout: Layout) -> str:
    """As text, it has just the layout's decimals, or else at least all that are not zero."""
    places = _decimals(layout)
    if max(places or 0, layout.fewest_places) > DECIMAL_PLACES and sql.dialect != "postgres":
        raise Inexpressible(f"its numbers have at most {DECIMAL_PLACES} decimals")
    if places is None:
        return sql.pick(value.sql, postgres=f"trim_scale({value.sql})")
    return f"round({value.sql}, {places})"


def _plain_text(sql: Sql, number: str) -> str:
    """Outside its ANSI mode, Spark's `CAST` would write a small number with an exponent."""
    return sql.pick(sql.as_text(number), spark=f"TRY_CAST({number} AS STRING)")


def _trimmed(sql: Sql, text: str, mark: str) -> str:
    return f"trim(TRAILING {sql.text(mark)} FROM {text})"


def _plain(sql: Sql, rounded: str, layout: Layout) -> str | None:
    """For the layouts that are how the engine itself writes a number."""
    if layout.prefix or layout.digits > 1 or layout.grouped or layout.width or layout.keeps_zeros:
        return None
    written = _plain_text(sql, rounded)
    if layout.fewest_places != _decimals(layout):
        if layout.fewest_places or layout.places_width:
            return None
        shortest = _trimmed(sql, _trimmed(sql, written, "0"), ".")
        scaled = rounded if layout.unit is None else f"trim_scale({rounded})"
        written = sql.pick(shortest, postgres=sql.as_text(scaled))
    return sql.concat(written, sql.text(layout.suffix) if layout.suffix else "")


def _whole(sql: Sql, digits: Term, layout: Layout, group: str) -> str:
    whole = f"split_part({digits.sql}, {sql.text('.')}, 1)"
    if layout.digits > 1:
        whole = sql.let("whole", whole, lambda each: sql.padded(each, layout.digits, "0"))
    if not layout.grouped:
        return whole
    if not layout.indian and len(group) == 1 and not group.isdigit():
        marked = sql.replace(f"reverse({whole})", "([0-9]{3})", [1, group])
        return f"trim(LEADING {sql.text(group)} FROM reverse({marked}))"
    groups = sql.every(
        f"reverse({whole})", "^[0-9]{1,3}|[0-9]{1,2}" if layout.indian else "[0-9]{1,3}"
    )
    return f"reverse({sql.join(groups, sql.text(group[::-1]))})"


def _fraction(sql: Sql, digits: Term, layout: Layout, places: str | None, point: str) -> str:
    """With its point, if it has any digits."""
    if _decimals(layout) == 0:
        return ""
    fraction = f"split_part({digits.sql}, {sql.text('.')}, 2)"
    if layout.fewest_places != _decimals(layout):
        fraction = _trimmed(sql, fraction, "0")
        fewest: int | str = layout.fewest_places
        if layout.keeps_zeros:
            fewest = f"greatest({fewest}, {places})" if fewest else str(places)
        fraction = _padded(sql, _padded(sql, fraction, fewest, "0"), layout.places_width, " ")
    pointed = sql.concat(sql.text(point), fraction)
    if layout.fewest_places or layout.places_width:
        return pointed
    return f"coalesce(nullif({pointed}, {sql.text(point)}), {sql.text('')})"


def _padded(sql: Sql, decimals: str, width: int | str, fill: str) -> str:
    if not width:
        return decimals
    return sql.let("decimals", decimals, lambda each: sql.padded(each, width, fill, left=False))


def _laid_out(sql: Sql, whole: str, fraction: str, layout: Layout) -> str:
    def joined(whole: Term) -> str:
        spaces = f"repeat({sql.text(' ')}, {layout.width} - length({whole.sql}))"
        prefix, suffix = (sql.text(each) if each else "" for each in layout[:2])
        return sql.concat(spaces if layout.width else "", prefix, whole, fraction, suffix)

    return sql.let("whole", whole, joined, "the digits before the point")
