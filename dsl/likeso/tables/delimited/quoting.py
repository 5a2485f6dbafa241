"""Finds what a quote means in a text table.

It is decided from the whole file, so that a row reads the same wherever it stands.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from typing import Any

from likeso.tables.delimited.dialect import Dialect, Quoting
from likeso.tables.text import TextTable


def find_quoting(table: TextTable[Any], dialect: Dialect, width: int) -> Quoting:
    """`width` is the number of columns."""
    with table.lines() as text:
        has_quotes, has_escapes, all_alone = _survey(table.blocks(text), dialect.separator)
    # Tab-separated files are often written with no quoting at all. Others use it, unless their
    # only quotes are ditto marks.
    may_be_plain = has_quotes and width > 1 and (all_alone or dialect.separator == "\t")
    if not (has_escapes or may_be_plain):
        return "doubled"
    with table.lines() as text:
        for lines, is_sound in _odd_records(table.each_line(text), dialect, width):
            if not is_sound and '\\"' in "".join(lines) and not _is_inside_a_cell(lines, dialect):
                return "backslash"
            if may_be_plain and (not is_sound or _are_rows(lines, dialect, width)):
                return "none"
            may_be_plain = False  # A cell of several lines shows that the file uses quoting.
            if not has_escapes:
                break
    return "doubled"


def _survey(blocks: Iterable[str], separator: str) -> tuple[bool, bool, bool]:
    """Whether there is a quote, whether one follows a backslash, and whether each is a cell."""
    other = rf"[^{re.escape(separator)}\r\n]"
    in_company = re.compile(f'"(?:{other}|(?<={other}"))')
    has_quotes, has_escapes, all_alone = False, False, True
    for block in blocks:
        if '"' in block:
            has_quotes = True
            has_escapes = has_escapes or ("\\" in block and '\\"' in block)
            all_alone = all_alone and not in_company.search(block)
    return has_quotes, has_escapes, all_alone


def _odd_records(
    text: Iterable[str], dialect: Dialect, width: int
) -> Iterator[tuple[list[str], bool]]:
    """The lines of each record that its quotes may have spoilt, and whether it is sound CSV."""
    parsed, kept = tee(text)
    reader, done = dialect.reader(parsed), 0
    while True:
        try:
            cells = next(reader)
            is_sound, is_short = not any(cells[width:]), len(cells) < width
        except StopIteration:
            return
        except csv.Error:
            is_sound = is_short = False
        lines = list(islice(kept, reader.line_num - done))
        if not is_sound or len(lines) > 1 or (is_short and _are_rows(lines, dialect, width)):
            yield lines, is_sound
        done = reader.line_num


def _are_rows(lines: list[str], dialect: Dialect, width: int) -> bool:
    """Whether the lines that open and close a quote are each a whole row without it."""
    return all(line.count(dialect.separator) == width - 1 for line in (lines[0], lines[-1]))


def _is_inside_a_cell(lines: list[str], dialect: Dialect) -> bool:
    """Whether the first quote comes in the middle of a cell, as in JSON, and so opens none."""
    before = lines[0].partition('"')[0].rstrip(" ")
    return bool(before) and not before.endswith(dialect.separator)
