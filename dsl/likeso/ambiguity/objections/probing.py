"""Finds what a program ignores by changing it, which works whatever its operators are."""

import re
from typing import NamedTuple

from likeso.language.program import Program
from likeso.language.tree import Row, Value

_DIGIT_TO_CHANGE = re.compile(r"1?(\d)")


class Part(NamedTuple):
    """A stretch of one cell."""

    column: int
    start: int
    end: int

    def of(self, row: Row) -> str:
        return (row[self.column] or "")[self.start : self.end]


def ignores(program: Program, row: Row, output: Value, part: Part) -> bool:
    """Whether the output stays the same when something else stands in that part's place."""
    cell = row[part.column] or ""
    changed = cell[: part.start] + _other(part.of(row)) + cell[part.end :]
    return program.output((*row[: part.column], changed, *row[part.column + 1 :])) == output


def _other(text: str) -> str:
    """For a number, one with a lower first digit, which keeps a date or a time real. After a
    first `1` it is the second digit, since JSON has no number that starts with a zero.

    For a word, as many letters that mean nothing. For marks, no marks.
    """
    if digit := _DIGIT_TO_CHANGE.search(text):
        return f"{text[: digit.start(1)]}{abs(int(digit[1]) - 1)}{text[digit.end() :]}"
    if not any(map(str.isalpha, text)):
        return "".join(each for each in text if each.isalnum() or each.isspace())
    return "".join("Q" if each.isupper() else "q" if each.isalpha() else each for each in text)
