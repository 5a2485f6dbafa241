"""`number` and `quantity` in SQL.

Their whole vocabulary would bury the rule. The SQL knows the common currencies and those of the
examples and tables, gives `NULL` for what it does not know, and says so in a caveat.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

import regex

from likeso.language.operators.numbers.decimals_sql import (
    as_short_decimal,
    converted_sql,
    in_doubles,
)
from likeso.language.operators.numbers.exact import EXACT, plain_number
from likeso.language.operators.numbers.quantities import quantity
from likeso.language.operators.numbers.reading import number
from likeso.language.operators.numbers.signs import (
    COMMON_CURRENCY_SIGNS,
    CURRENCY_WORDS,
    MINUS_MARKS,
    is_currency,
)
from likeso.language.operators.numbers.units import (
    AMERICAN_SPELLINGS,
    COUNT,
    LOOK_ALIKES,
    PLAIN_MARKS,
    PLURAL_ENDING,
    UNIT_SPACING,
    Unit,
    unit_key,
    unit_named,
    unit_of_kind,
    unit_spellings,
)
from likeso.language.sql import Caveat, Sql, Term, caveats, in_sql

_CODES = ("USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "INR", "CNY")
_MARK = "¤"
"""Stands for any currency, so that the regexes need name them only once."""
_MINUS_SOURCE = f"[{regex.escape(MINUS_MARKS[:3])}]"
_WORD_SOURCE = r"\p{Lu}{0,3}\p{Sc}|\p{L}[\p{L}./]*"
_OTHER_CURRENCY = (
    rf"(?![{COMMON_CURRENCY_SIGNS}])\p{{Sc}}|\p{{L}}\p{{Sc}}|\p{{Sc}}\p{{Lu}}|(?<!\p{{L}})"
    rf"(?:(?!{'|'.join(_CODES)})[A-Z]{{3}}|{'|'.join(sorted(CURRENCY_WORDS))})(?!\p{{L}})"
)


def _digits_source(point: str) -> str:
    """Digits whose marks stand where they should."""
    group = f"[{',' if point == '.' else '.'}'’ ]"
    grouped = f"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2}})*(?:{group}[0-9]{{3}})+"
    return f"(?:{grouped}|[0-9]+)(?:[{point}][0-9]+)?|[{point}][0-9]+"


def _with_plain_spaces(sql: Sql, text: Term) -> Term:
    return Term(sql.step("spaced", sql.replace(text, r"\s", [" "]), "the text with plain spaces"))


def _plain_digits(sql: Sql, digits: Term, point: str) -> str:
    kept = sql.replace(digits, f"[^0-9{point}eE+\\-]")
    if point == ",":
        kept = f"replace({kept}, {sql.text(',')}, {sql.text('.')})"
    return kept


def _written_places(sql: Sql, text: Term, point: str) -> dict[str, str]:
    return {"places": f"coalesce(length({sql.captured(text, f'[{point}]([0-9]+)')}), 0)"}


def _with_marks(sql: Sql, text: Term, unit: str = "") -> str:
    """Marks the words that may stand with a number of this unit, as `quantity` has them."""
    samples, words, signs = sql.met(_WORD_SOURCE), [], []
    if unit:
        words += [unit, *(word for word in samples if unit_key(word) == unit_key(unit))]
    if not is_currency(unit):
        common = COMMON_CURRENCY_SIGNS
        met = [word for word in samples if is_currency(word) and word not in common]
        named = " ".join(dict.fromkeys([*common, *_CODES, *met]))
        sql.differs(Caveat(f"currencies other than {named}", _OTHER_CURRENCY))
        words, signs = [*words, *_CODES, *met], [f"[{common}]"]
    longest_first = sorted(set(words), key=lambda word: (-len(word), word))
    marked = sql.replace(text, "|".join([*map(regex.escape, longest_first), *signs]), [_MARK])
    return sql.step("marked", marked, f"the text with {_MARK} for each currency or named unit")


_RARE_SIGNS = Caveat(
    "numbers with invisible marks, rare spaces, dashes or brackets, or letters after an exponent",
    rf"[\p{{Cf}}{MINUS_MARKS[3:]}＋（）{_MARK}]|\d[eE][-+]?\d+\p{{L}}|\d[^\S \xa0\u202f]\d",
)


@in_sql(number)
def number_sql(sql: Sql, text: Term, point: str = ".") -> Term:
    sql.differs(caveats.OTHER_DIGITS)
    sql.differs(_RARE_SIGNS)
    text = _with_plain_spaces(sql, text)
    # A point after a letter or another point belongs to no number, as in "Rs.5".
    cleaned = sql.replace(
        f"nullif({text.sql}, {sql.text('#DIV/0!')})", r"([\p{L}.,])[.,]+", [1, " "]
    )
    whole = (
        f"^(?:[^0-9]*[^0-9.,])?((?:{_digits_source(point)})(?:[eE][-+]?[0-9]{{1,2}})?)[^0-9]*\\Z"
    )
    written = Term(sql.step("figure", sql.captured(cleaned, whole), "the one number, as written"))
    digits = _plain_digits(sql, written, point)
    minus, beside = _MINUS_SOURCE, rf" *[{_MARK}%]? *"
    negative = (
        rf"(?:^|[^\p{{L}}0-9]){minus}(?: *{_MARK} *|\p{{Lu}}{{1,3}} *| ?)[.,]?[0-9]",
        rf"^ *{minus}[^ 0-9]{{0,8}} *[.,]?[0-9]",
        rf"(?:^| ){_MARK}{minus} *[.,]?[0-9]",
        rf"[0-9]{beside}{minus}{beside}\Z",
        rf"^{beside}\([^()]*\){beside}\Z",
    )
    is_negative = sql.has(_with_marks(sql, text), "|".join(negative))
    sign = sql.case((is_negative, sql.text("-")), otherwise=sql.text(""))
    sign = sql.step("sign", sign, "a minus on either side, or brackets, make it negative")
    return Term(
        sql.as_decimal(sql.concat(sign, digits)), facts=_written_places(sql, written, point)
    )


_RARE_QUANTITIES = Caveat(
    "quantities with a fraction, an ordinal, a power of ten, several numbers, or words in front",
    r"\d[^\d.,]+\d|\d(?:st|nd|rd|th)|^[^\d]*[\p{L}%]|\d *\p{L}+[^\p{L}]+\p{L}|\).*[-+−–]",
)


@in_sql(quantity)
def quantity_sql(sql: Sql, text: Term, unit: str = "", point: str = ".") -> Term:
    for caveat in caveats.OTHER_DIGITS, _RARE_SIGNS, _RARE_QUANTITIES:
        sql.differs(caveat)
    target = unit_named(unit)
    # The dash of `25.-` stands for no cents, and is no minus.
    text = Term(sql.replace(text, r"([0-9])[.,][-–]([^0-9]|\Z)", [1, 2]))
    text = _with_plain_spaces(sql, text)
    if target and target.kind == "angle":
        text = _with_compass_as_sign(sql, text)
    if target and target.kind != COUNT:
        return _measure_sql(sql, text, target, point)
    marked = _with_marks(sql, text, "" if target else unit)
    scaled = _count_sql(sql, text, marked, target.size if target else Fraction(1), point)
    return Term(scaled, facts=_written_places(sql, Term(marked), point))


def _with_compass_as_sign(sql: Sql, text: Term) -> Term:
    sql.differs(Caveat("a compass point that does not follow degrees", r"[^\d\s°]\s*[NSEW]\s*\Z"))
    signed = text.sql
    for points, sign in ("NE", "+"), ("SW", "-"):
        signed = sql.replace(signed, rf"^(.*[0-9])[ °]*[{points}] *\Z", [sign, 1, "°"])
    return Term(sql.step("signed", signed, "the text with a sign for its compass point"))


def _sign(sql: Sql, found: dict[str, Term]) -> str:
    marks = sql.concat(found["opening"], found["closing"])
    minuses = ((each, sql.text("-")) for each in (*MINUS_MARKS[:3], "()"))
    sign = sql.case(*sql.lookup(marks, [("", sql.text("")), ("+", sql.text("")), *minuses]))
    return sql.step("sign", sign, "a minus or brackets make it negative")


def _figure_source(point: str, word: str, currency: str) -> str:
    opening, closing = f"([(+{_MINUS_SOURCE[1:-1]}]?)", f"([){_MINUS_SOURCE[1:-1]}]?)"
    space = rf" *{currency}"
    return rf"^{space}{opening}{space}({_digits_source(point)})({word}){space}{closing}{space}\Z"


def _count_sql(sql: Sql, text: Term, marked: str, size: Fraction, point: str) -> str:
    """A scale becomes an exponent, which needs no arithmetic."""

    def exponent(scale: Fraction) -> Term:
        power = plain_number(EXACT.divide(*(scale / size).as_integer_ratio())).adjusted()
        return sql.text(f"e{power}" if power else "")

    def value(found: dict[str, Term]) -> str:
        word = found["scale"]
        scales = [("", Fraction(1)), *((key, unit.size) for key, unit in _spellings(sql, COUNT))]
        no_scale = rf"^[^\p{{L}}{COMMON_CURRENCY_SIGNS}]*[0-9](?: +m| *mm| *t) *\Z"
        arms = [(sql.has(text, no_scale), "NULL")]
        if size == 1:
            arms.append((sql.has(word, "[0-9]"), word.sql))
        if size < 1:  # A bare number is no percentage, unless it is zero.
            scales = [(key, scale) for key, scale in scales if scale < 1]
            arms.append((sql.has(found["digits"], r"^[0.,]+\Z"), sql.text("").sql))
        entries = [(key, exponent(scale)) for key, scale in scales]
        power = sql.let(
            "word", _key(sql, word), lambda key: sql.case(*arms, *sql.lookup(key, entries))
        )
        power = sql.step("exponent", power, "the scale as an exponent, or NULL for any other word")
        digits = f"nullif({_plain_digits(sql, found['digits'], point)}, {sql.text('')})"
        return sql.as_decimal(sql.concat(_sign(sql, found), digits, Term(power)))

    scale = r"[eE][-+]?[0-9]{1,2}| *[\p{L}%‰]+\.?|\.?"
    source = _figure_source(point, scale, rf"(?:{_MARK} *)?")
    return sql.groups(marked, source, ("opening", "digits", "scale", "closing"), value)


def _measure_sql(sql: Sql, text: Term, target: Unit, point: str) -> Term:
    spellings = _spellings(sql, target.kind)
    units = list(dict.fromkeys(unit for _, unit in spellings))
    # Sizes are counted in a unit in which all of them are decimals.
    common = lcm(*(_without_twos_and_fives(each.size.denominator) for each in units))

    def size(unit: Unit) -> str:
        return f"{plain_number(EXACT.divide(*(unit.size * common).as_integer_ratio())):f}"

    def converted(value: Term, key: Term) -> str:
        if target.kind == "temperature":
            each = {unit: converted_sql(sql, value, unit, target) for unit in units}
            return sql.case(*sql.lookup(key, ((word, each[unit]) for word, unit in spellings)))
        sizes = sql.case(*sql.lookup(key, ((word, size(unit)) for word, unit in spellings)))
        factor = Term(sql.step("size", sizes, "the unit's size, or NULL for any other word"))
        divided = f" / {size(target)}" * (size(target) != "1")
        return in_doubles(sql, lambda a, b: f"{a} * {b}{divided}", value, factor)

    def value(found: dict[str, Term]) -> str:
        digits = f"nullif({_plain_digits(sql, found['digits'], point)}, {sql.text('')})"
        amount = sql.as_decimal(sql.concat(_sign(sql, found), digits))
        key = _key(sql, found["unit"], keeps=_told_by_case(target.kind))
        return sql.let("amount", amount, lambda a: sql.let("unit", key, lambda k: converted(a, k)))

    if any(as_short_decimal(unit.size / target.size) is None for unit in units):
        sql.differs(caveats.LONG_NUMBERS)
    word = f"[^0-9()+{_MINUS_SOURCE[1:-1]}]+"
    names = ("opening", "digits", "unit", "closing")
    return Term(sql.groups(text, _figure_source(point, word, ""), names, value))


def _without_twos_and_fives(denominator: int) -> int:
    """The part of a denominator that keeps a fraction from being a decimal."""
    for factor in 2, 5:
        while denominator % factor == 0:
            denominator //= factor
    return denominator


def _key(sql: Sql, word: Term, keeps: Iterable[str] = ()) -> str:
    """What `unit_key` gives, except for the spellings that it keeps as they are."""
    marks = sql.text(LOOK_ALIKES + UNIT_SPACING), sql.text(PLAIN_MARKS)
    key = f"lower({sql.in_unicode(f'translate({word}, {marks[0]}, {marks[1]})')})"
    for british, american in AMERICAN_SPELLINGS.items():
        key = f"replace({key}, {sql.text(british)}, {sql.text(american)})"
    key = sql.replace(key, PLURAL_ENDING.pattern, [1, 2, 3])
    if arms := sql.lookup(f"trim({word})", ((each, f"trim({word})") for each in keeps)):
        key = sql.case(*arms, otherwise=key)
    return sql.step("word", key, "the word after the number, in lower case and singular")


def _told_by_case(kind: str) -> list[str]:
    """Spellings such as `MW`, which is not `mW`."""
    return [
        word
        for word in unit_spellings()
        if len({unit_of_kind(each, kind) for each in (word, word.lower(), word.upper())}) > 1
    ]


def _spellings(sql: Sql, kind: str) -> list[tuple[str, Unit]]:
    """The keys that `_key` gives for the units of a kind."""
    exact = _told_by_case(kind)
    found: dict[str, Unit] = {}
    for word in unit_spellings():
        if word and (unit := unit_of_kind(word, kind)):
            found.setdefault(word if word in exact else unit_key(word), unit)
    return list(found.items())
