"""The rule for fiscal years and quarters, which are those of a date some months away."""

import re
from collections.abc import Iterator, Sequence

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.operators.time.calendar import Moment, quote_letters
from likeso.language.operators.time.periods import add_months
from likeso.language.operators.time.reading import year_from
from likeso.language.tree import Concat, Expr, Text, call

# By the month in which the year starts.
FISCAL_STARTS = {
    10: Choice("year from October", 0.0),
    7: Choice("year from July", 0.1),
    4: Choice("year from April", 0.2),
    9: Choice("year from September", 0.8),
}
ODD_FISCAL_START = Choice("year from another month", 2.5)
UNMARKED_FISCAL_YEAR = Choice("fiscal year without a mark", 2.0)

_FISCAL_YEAR = lazy_re(
    r"(?<![\d:.])(?P<year>\d{4}|\d\d)(?:(?P<mark> ?[-/–] ?)(?P<next>\d{4}|\d\d))?(?![\d:])"
)
_FISCAL_QUARTER = lazy_re(r"(?i)(?:(?<![a-z])q|quarter )(?P<number>[1-4])(?!\d)")
_FISCAL_MARK = lazy_re(r"(?i)(?<![a-z])(?:[fa]y|fiscal|financial)")
# A label such as `FY 2023-2024 Q1` has no more numbers than this.
_MOST_FISCAL_NUMBERS = 3


def _fiscal_year_in(value: Moment, output: str) -> tuple[re.Match[str], int] | None:
    """The year that the output has, and how many years after the value's that is."""
    for found in _FISCAL_YEAR.finditer(output):
        year = int(found["year"])
        if len(found["year"]) == 2:
            year = year_from(value.when.year - 1, year)
        follows = not found["next"] or int(found["next"]) % 100 == (year + 1) % 100
        if follows and abs(year - value.when.year) <= 1:
            return found, year - value.when.year
    return None


def _fiscal_shifts(value: Moment, output: str) -> set[int]:
    """The counts of months that take the value to the year and the quarter in the output."""
    year, quarter = _fiscal_year_in(value, output), _FISCAL_QUARTER.search(output)
    if not (year or quarter):
        return set()
    first = 12 * year[1] - (value.when.month - 1) if year else 1 - value.when.month
    months = range(12)
    if quarter:
        months = months[3 * int(quarter["number"]) - 3 :][:3]
    return {first + n if year else (first + n) % 12 for n in months} & set(range(-11, 12))


def _fiscal_pieces(shift: int, value: Moment, output: str) -> Iterator[Expr]:
    def written(format: str, later: int = 0) -> Expr:
        return call("format_date", call("add_months", IT, shift + later), format)

    found, quarter = _fiscal_year_in(value, output), _FISCAL_QUARTER.search(output)
    fields: list[tuple[tuple[int, int], str]] = [(quarter.span("number"), "Q")] if quarter else []
    if found and (year := found[0])["next"]:
        this, following = "y" * len(year["year"]), "y" * len(year["next"])
        yield Concat((written(this), Text(year["mark"]), written(following, 12)))
    elif found:
        fields.append((found[0].span(), "y" * len(found[0][0])))
    match sorted(fields):
        case [(_, field)]:
            yield written(field)
        case [((_, stop), field), ((start, _), following)]:
            yield written(field + quote_letters(output[stop:start]) + following)


@solver(add_months)
def _fiscal_years(values: Sequence[Moment], wanted: Sequence[str]) -> Iterator[Step]:
    value, output = values[0], wanted[0]
    if not value.known.startswith("yM"):
        return
    numbers = re.findall(r"\d+", output)
    if not 0 < len(numbers) <= _MOST_FISCAL_NUMBERS:
        return
    year, quarter = _fiscal_year_in(value, output), _FISCAL_QUARTER.search(output)
    spans_two = bool(year and year[0]["next"])
    if len(numbers) > bool(year) + spans_two + bool(quarter):
        return
    shifts = set.intersection(*map(_fiscal_shifts, values, wanted))
    marked = spans_two or _FISCAL_MARK.search(output)
    if not marked and (0 in shifts or (not quarter and len(numbers[0]) < 4)):
        return
    starts = {shift: FISCAL_STARTS.get(-shift % 12 + 1) for shift in sorted(shifts - {0}, key=abs)}
    usual = {shift: start for shift, start in starts.items() if start}
    for shift, start in (usual or dict.fromkeys(list(starts)[:1], ODD_FISCAL_START)).items():
        unmarked = None if marked or quarter else UNMARKED_FISCAL_YEAR
        yield from (step(piece, start, unmarked) for piece in _fiscal_pieces(shift, value, output))
