"""Objects where `date` takes a day or an hour for a year, or an English word for a month."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

import regex

from likeso.ambiguity.differences.evaluation import columns_read
from likeso.ambiguity.objections.batch import Batch, indices_of
from likeso.ambiguity.objections.check import Check
from likeso.ambiguity.objections.probing import Part, ignores
from likeso.language import tree
from likeso.language.operators.time.calendar import FORMATS_KEPT
from likeso.language.operators.time.month_names import months_in
from likeso.language.operators.time.reading import moment_read, reader_source
from likeso.language.printer import show_value
from likeso.language.program import Program
from likeso.language.tree import Example, Row

# What follows an hour or a day, and not a year: `10:30`, `10 am`, `15th`.
_AFTER_NO_YEAR = r":\d\d|(?i:st|nd|rd|th| ?[ap]\.?m)\b"
# The true year, after the day in `Feb 13, 24`.
_YEAR_AFTER_DAY = r",? \d\d(?:\d\d)?\b(?!:)"
# Each is also the short name of a month in another language.
_ENGLISH_WORD = re.compile(r"(?i)(?<![a-z])(?:ago|gen|lip|mag|out|set|sty|sub)(?![a-z])")


@lru_cache(maxsize=FORMATS_KEPT)
def _reader(format: str) -> "regex.Pattern[str]":
    return regex.compile(reader_source(format))


@lru_cache(maxsize=FORMATS_KEPT)
def _false_year(format: str) -> "regex.Pattern[str]":
    """Finds a format that ends in `yy`, where what follows shows that to be no year."""
    after = _AFTER_NO_YEAR if "d" in format else f"{_AFTER_NO_YEAR}|{_YEAR_AFTER_DAY}"
    return regex.compile(f"{reader_source(format)}(?={after})")


def _ends_in_short_year(format: str) -> bool:
    return format.endswith("yy") and not format.endswith("yyyy")


def _format_lists(program: Program) -> set[tuple[str, ...]]:
    return {
        tuple(each.value for each in node.arguments[1:] if isinstance(each, tree.Text))
        for node in tree.walk(program.body)
        if isinstance(node, tree.Call) and node.operator == "date"
    }


def _date_found(cell: str, formats: Sequence[str]) -> tuple[str, "regex.Match[str]"] | None:
    """The format by which `date` reads a cell, and where."""
    for format in formats:
        for found in _reader(format).finditer(cell, overlapped=True):
            with suppress(ValueError, OverflowError):
                moment_read(found.groupdict())
                return format, found
    return None


def _readings(program: Program, row: Row) -> Iterator[tuple[int, str, "regex.Match[str]"]]:
    for formats in sorted(_format_lists(program)):
        for column in columns_read(program):
            if reading := _date_found(row[column] or "", formats):
                yield column, *reading


def _rows_with(program: Program, is_odd: Callable[[str], object], batch: Batch) -> set[int]:
    """Those in which a cell that is read has an odd skeleton."""
    columns = (batch.input(column).skeletons for column in columns_read(program))
    return {at for each in columns for at in indices_of(set(filter(is_odd, set(each))), each)}


def false_year_check(program: Program, examples: Sequence[Example]) -> Check | None:
    formats = (format for each in _format_lists(program) for format in each)
    patterns = [_false_year(format) for format in formats if _ends_in_short_year(format)]

    def objection(row: Row, output: str | None) -> str | None:
        for column, format, found in _readings(program, row):
            if _ends_in_short_year(format) and _false_year(format).match(
                found.string, found.start()
            ):
                year = Part(column, *found.span("yy"))
                if not ignores(program, row, output, year):
                    return f'it takes "{found["yy"]}" for a year, but that looks like a day or hour'
        return None

    def is_odd(skeleton: str) -> bool:
        return any(each.search(skeleton.replace("9", "1")) for each in patterns)  # 9 is no quarter.

    applies = patterns and not any(objection(*each) for each in examples)
    return Check(objection, partial(_rows_with, program, is_odd)) if applies else None


def false_month_check(program: Program, examples: Sequence[Example]) -> Check | None:
    def months(row: Row) -> list[Part]:
        readings = _readings(program, row)
        return [
            Part(at, *found.span("MMM"))
            for at, _, found in readings
            if "MMM" in found.re.groupindex
        ]

    def objection(row: Row, output: str) -> str | None:
        for month in months(row):
            if _ENGLISH_WORD.fullmatch(month.of(row)) and not ignores(program, row, output, month):
                word = show_value(month.of(row))
                return f"it takes {word} for a month, though the examples' months are English"
        return None

    shown = {month.of(row).lower() for row, _ in examples for month in months(row)}
    suspects = partial(_rows_with, program, _ENGLISH_WORD.search)
    return Check(objection, suspects) if shown and shown <= months_in("en").keys() else None
