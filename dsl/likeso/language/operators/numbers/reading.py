"""Reads the number in a text."""

from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.numbers.exact import LONGEST_NUMBER
from likeso.language.operators.numbers.signs import is_negative
from likeso.language.operators.registry import operator

_GROUP_MARKS = "'’ \u00a0\u202f"
DIGIT_RUN = lazy_regex(
    rf"(?:(?<![\p{{L}}\d.,])[.,])?\d+(?:[.,]\d+|[{_GROUP_MARKS}]\d{{3}}(?!\d))*"
    r"(?:[eE][-+]?\d{1,2}(?![\p{L}\d]))?"
)
_WELL_FORMED = {
    point: lazy_regex(
        rf"(?:\d*|(?!0)\d{{1,3}}(?:(?:[{group}]\d\d)*[{group}]\d{{3}})(?:[{group}]\d{{3}})*)"
        rf"(?:[{point}]\d+)?"
    )
    for point, group in ((".", "," + _GROUP_MARKS), (",", "." + _GROUP_MARKS))
}


def read_digits(digits: str, point: str) -> Decimal:
    """The value of a match of `DIGIT_RUN`, if its marks stand where they should."""
    if point not in _WELL_FORMED:
        raise Failure('the decimal mark is neither "." nor ","')
    digits, mark, power = digits.lower().partition("e")
    if len(digits) > LONGEST_NUMBER or not _WELL_FORMED[point].fullmatch(digits):
        raise Failure(f'it is not a number with "{point}" as its decimal mark')
    whole, _, fraction = digits.partition(point)
    return Decimal(f"{''.join(filter(str.isdecimal, whole))}.{fraction}{mark}{power}")


@operator("the number in {text}", cost=0.9)
def number(text: str, point: str = ".") -> Decimal:
    """The one number in a text, with its sign. `point` is its decimal mark, `"."` or `","`.

    Grouping, currency and units are passed over. A minus sign on either side, or brackets
    round the amount, make it negative.
    """
    runs = list(DIGIT_RUN.finditer(text))
    if text.strip() == "#DIV/0!":  # A spreadsheet's error, and the only one with a digit.
        raise Failure("it holds an error, not a number")
    if len(runs) != 1:
        raise Failure("it holds several numbers" if runs else "it holds no number")
    [run] = runs
    value = read_digits(run[0], point)
    negative = len(run[0]) < len(text) and is_negative(text[: run.start()], text[run.end() :])
    return value.copy_negate() if negative else value
