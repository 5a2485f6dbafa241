"""Finds the header among a table's first rows, and a column by its name."""

import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

import regex

from likeso.language.printer import show_value
from likeso.tables.errors import AmbiguousColumn, UnknownColumn

# The header is looked for this far down; reports put up to a few dozen lines above it.
HEAD_ROWS = 100
_NAMES_LISTED = 12
# Such as the zero-width space and direction marks that come along with pasted text.
_INVISIBLE = regex.compile(r"\p{Cf}")


class Header(NamedTuple):
    """A row that could be the header. Of two, the one with the greater `merit` is likelier."""

    row: int
    merit: tuple[int, bool, bool]


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> Header:
    """The first row with the most wanted names; without any, the first that is over half full."""
    keys = set(map(_loose, wanted))
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    widest = max(map(len, filled), default=0)

    headers, under_names = [], 0
    for number, cells in enumerate(filled):
        named = len(keys.intersection(map(_loose, cells))) if keys else 0
        if not named and cells and cells[0].startswith(("# ", "//")):
            continue
        if named == 1 and 0 < len(cells) <= under_names:
            named = 0  # It is a row of data that happens to hold the name.
        headers.append(Header(number, (named, len(cells) > 1, 2 * len(cells) > widest)))
        if headers[-1].merit == (len(keys), True, True):
            break
        if not cells:
            under_names = 0
        elif len(cells) > 1 and not any(map(str.isdigit, "".join(cells))):
            under_names = max(under_names, len(cells))
    return max(headers, key=lambda header: header.merit, default=Header(0, (0, False, False)))


def _tidy(name: str) -> str:
    seen = _INVISIBLE.sub("", unicodedata.normalize("NFKC", name))
    return " ".join(seen.casefold().split())


def _loose(name: str) -> str:
    return _tidy(name).replace(" ", "").replace("_", "").replace("-", "")


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case and stray spaces."""
    return _tidy(one) == _tidy(other)


def unique_names(names: Sequence[str]) -> list[str]:
    """The names, where one that is blank or repeated gets its column's number."""
    unique: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        while not name.strip() or name in unique:
            name = f"{name.strip() or 'column'} {number}"
        unique[name] = None
    return list(unique)


def matching(names: Sequence[str], name: str) -> list[int]:
    """The columns with just this name; or else in another case; or else with other spacing."""
    for form in str, _tidy, _loose:
        if found := [index for index, each in enumerate(names) if form(each) == form(name)]:
            return found
    return []


def find_column(names: Sequence[str], name: str, table: str) -> int:
    """The index of the one column that a name means. `table` is what a message calls the table."""
    found = matching(names, name)
    if len(found) > 1:
        numbers = " and ".join(str(index + 1) for index in found)
        raise AmbiguousColumn(
            f"Columns {numbers} of {table} are each named {show_value(name)}. Rename all but one."
        )
    if found:
        return found[0]
    known = {_loose(each): each.strip() for each in names if each.strip()}
    if close := get_close_matches(_loose(name), known, n=1):
        advice = f"Did you mean {show_value(known[close[0]])}?"
    else:
        listed = [show_value(each[:40]) for each in known.values()]
        more = ", ..." if len(listed) > _NAMES_LISTED else "."
        advice = f"Its first row of names has {', '.join(listed[:_NAMES_LISTED])}{more}"
    raise UnknownColumn(f"{table} has no column {show_value(name)}. {advice}", name)
