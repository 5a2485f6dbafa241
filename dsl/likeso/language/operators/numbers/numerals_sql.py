"""`numeral` and `format_numeral` in SQL, for the notations that need no loop."""

from likeso.language.operators.numbers.exact import LONGEST_NUMBER
from likeso.language.operators.numbers.numerals import (
    BASE_MARKS,
    LARGEST_ROMAN,
    NOTATIONS,
    format_numeral,
    numeral,
)
from likeso.language.operators.text.case import upper_sql
from likeso.language.operators.text.spacing import trim_sql
from likeso.language.sql import NULL, Caveat, Inexpressible, Sql, Term, caveats, in_sql

_KNOWN = ("binary", "hex", "ordinal", "roman")
# Each base, and its digits up to 60 bits, which every engine's integers hold.
_BASES = {"binary": (2, "[01]{1,60}"), "hex": (16, "[0-9a-f]{1,15}")}
_LONG_NUMERALS = Caveat("numerals of more than 60 bits", r"(?i)[0-9a-f]{16}")
_ROMAN_PLACES = {"thousands": 1000, "hundreds": 100, "tens": 10, "ones": 1}


def _check(notation: str) -> None:
    if notation not in _KNOWN:
        raise Inexpressible(f"likeso has SQL only for the notations {', '.join(_KNOWN)}")


def ordinal_ending_sql(sql: Sql, count: Term) -> str:
    """For an integer that is not negative."""
    teens = f"{count} % 100 IN (11, 12, 13)", sql.text("th")
    arms = ((f"{count} % 10 = {n}", sql.text(end)) for n, end in enumerate(("st", "nd", "rd"), 1))
    return sql.case(teens, *arms, otherwise=sql.text("th"))


def _roman_digits(size: int) -> list[str]:
    """How one decimal place is written, from zero up."""
    values = range(size, min(10 * size, LARGEST_ROMAN), size)
    return ["", *map(NOTATIONS["roman"].write, values)]


@in_sql(format_numeral)
def format_numeral_sql(sql: Sql, value: Term, notation: str, width: int = 0) -> str:
    _check(notation)
    if width > LONGEST_NUMBER:
        return NULL
    sql.differs(caveats.LONG_NUMBERS)
    if notation == "roman":
        in_range = f"{value} BETWEEN 1 AND {LARGEST_ROMAN}"
    else:
        in_range = f"abs({value}) < 1e18"
    whole = sql.when(f"{value} = floor({value}) AND {in_range}", f"CAST(abs({value}) AS BIGINT)")
    text = sql.let("whole", whole, lambda each: _written(sql, each, notation), "if it is whole")
    text, sign = sql.step("numeral", text), sql.minus_of(value)
    if notation == "roman":
        return sql.padded(Term(text), width, "0") if width > 1 else text
    padded = sql.padded(Term(text), f"{width} - length({sign})", "0")
    return sql.concat(sign, padded if width > 1 else Term(text))


def _written(sql: Sql, whole: Term, notation: str) -> str:
    if notation == "ordinal":
        return sql.concat(sql.as_text(whole), ordinal_ending_sql(sql, whole))
    if notation == "hex":
        return sql.pick(f"hex({whole})", postgres=f"upper(to_hex({whole}))")
    if notation == "binary":
        bits = sql.replace(sql.as_text(f"CAST({whole} AS BIT(64))"), "^0{1,63}")
        return sql.pick(f"bin({whole})", postgres=bits)
    pieces = []
    for size in _ROMAN_PLACES.values():
        place = sql.as_integer(f"floor({whole} / {size}) % 10 + 1")
        pieces.append(sql.item_at(sql.array(map(sql.text, _roman_digits(size))), place))
    return sql.pick(sql.concat(*pieces), postgres=f"to_char({whole}, {sql.text('FMRN')})")


@in_sql(numeral)
def numeral_sql(sql: Sql, text: Term, notation: str) -> Term:
    _check(notation)

    def read(trimmed: Term) -> str:
        if notation == "roman":
            return _from_roman(sql, trimmed)
        sql.differs(_LONG_NUMERALS)
        if notation == "ordinal":
            return _from_ordinal(sql, trimmed)
        return _from_base(sql, trimmed, *_BASES[notation])

    return sql.whole_number(sql.let("trimmed", trim_sql(sql, text), read))


def _from_roman(sql: Sql, text: Term) -> str:
    digits = {name: _roman_digits(size) for name, size in _ROMAN_PLACES.items()}

    def added(found: dict[str, Term]) -> str:
        terms = []
        for name, size in _ROMAN_PLACES.items():
            listed = sql.array(map(sql.text, digits[name]))
            terms.append(f"{size} * (array_position({listed}, {found[name]}) - 1)")
        return f"nullif({' + '.join(terms)}, 0)"

    source = "".join(f"((?:{'|'.join(each[1:])})?)" for each in digits.values())
    return sql.groups(upper_sql(sql, text), rf"^{source}\Z", list(digits), added)


def _from_ordinal(sql: Sql, text: Term) -> str:
    def checked(count: Term) -> str:
        return sql.when(f"lower(right({text}, 2)) = {ordinal_ending_sql(sql, count)}", count)

    sql.differs(caveats.OTHER_DIGITS)
    digits = sql.captured(text, r"^([0-9]{1,18})[A-Za-z]{2}\Z")
    return sql.let("count", f"CAST({digits} AS BIGINT)", checked)


def _from_base(sql: Sql, text: Term, base: int, digit_source: str) -> str:
    digits = sql.captured(text, rf"(?i)^-?(?:{BASE_MARKS[base]})?({digit_source})\Z")
    letter, count = ("x", 16) if base == 16 else ("b", 64)
    bits = sql.concat(sql.text(letter), f"lpad({digits}, {count}, {sql.text('0')})")
    number = sql.pick(
        duckdb=sql.concat(sql.text(f"0{letter}"), digits),
        postgres=f"CAST({bits} AS BIT(64))",
        spark=f"conv({digits}, {base}, 10)",
    )
    sign = sql.case((sql.has(text, "^-"), "-1"), otherwise="1")
    return f"{sign} * CAST({number} AS BIGINT)"
