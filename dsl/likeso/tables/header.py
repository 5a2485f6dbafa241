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
# A year or a word with a number in it can be a name. A number, a date or a sentence cannot.
_NAME = regex.compile(r"(19|20)\d\d|(?!.*\d[-.,:/]\d)\D.{0,59}", regex.DOTALL)
_SHARE_OF_NAMES = 0.75
_DIGITS = regex.compile(r"\d+")
# A note above a table is a text, or a label and its value.
_CELLS_OF_A_NOTE = 2
# More rows than this that are as full as a header are a table of their own.
_MOST_NOTES = 20


class Header(NamedTuple):
    """A row that could be the header. Of two, the one with the greater `merit` is likelier."""

    row: int
    merit: tuple[int, bool, bool]

    @property
    def named(self) -> int:
        """How many of the wanted names it has."""
        return self.merit[0]


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> Header:
    """The first row with the most wanted names, or else that is over half full; but no note."""
    keys = set(map(_loose, wanted))
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    widest = max(map(len, filled), default=0)

    def header_at(number: int) -> Header:
        cells = filled[number]
        named = len(keys.intersection(map(_loose, cells))) if keys else 0
        return Header(number, (named, len(cells) > 1, 2 * len(cells) > widest))

    best, under_names = Header(0, (0, False, False)), 0
    for number, cells in enumerate(filled):
        header = header_at(number)
        is_comment = not header.named and cells and cells[0].startswith(("# ", "//"))
        is_data = header.named == 1 and len(cells) <= under_names  # It holds the name by chance.
        if not (is_comment or is_data) and header.merit > best.merit:
            best = header
        if best.merit == (len(keys), True, True):
            break
        if not cells:
            under_names = 0
        elif len(cells) > 1 and not is_comment and not any(map(str.isdigit, "".join(cells))):
            under_names = max(under_names, len(cells))

    for number in range(best.row + 1, len(rows)):
        if filled[number] and _are_notes(rows, best, later := header_at(number)):
            return later
        if number - best.row > _MOST_NOTES:
            break
    return best


def is_name(cell: str) -> bool:
    return _NAME.fullmatch(cell.strip()) is not None


def looks_like_names(row: Sequence[str]) -> bool:
    """Of several columns. A few names can be odd, such as `24h` or `1st place`."""
    return _filled(row) > 1 and sum(map(is_name, row)) >= _SHARE_OF_NAMES * _filled(row)


def _are_notes(rows: Sequence[Sequence[str]], first: Header, later: Header) -> bool:
    """Whether the rows from `first` on are only notes above a table whose header is `later`."""
    names = rows[later.row]
    if later.named < first.named or not looks_like_names(names) or names == rows[first.row]:
        return False
    notes = [row for row in rows[first.row : later.row] if _filled(row)]
    if all(map(_is_labelled, notes)):
        return not _is_labelled(names)
    widest, below = max(map(_filled, notes)), list(filter(_filled, rows[later.row + 1 :]))
    is_wider = _filled(names) > widest
    if widest > _CELLS_OF_A_NOTE and (first.named or not is_wider):
        return False
    if not is_wider and len(below) < len(notes):
        return False
    is_set_off = not _filled(rows[later.row - 1])
    is_a_heading = later.named > 0 or _starts_a_column([*notes, names], below)
    # Each of these alone can be true of a row of data.
    return bool(below) and is_wider + is_set_off + is_a_heading >= 2


def _is_labelled(row: Sequence[str]) -> bool:
    """Such as `Exported:,2024-03-01`."""
    label, *values = (cell.strip() for cell in row)
    return label.endswith(":") and not any(value.endswith(":") for value in values)


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _starts_a_column(above: Sequence[Sequence[str]], below: Sequence[Sequence[str]]) -> bool:
    """Whether some column has numbers in all rows below, and none of that form above."""

    def forms(rows: Sequence[Sequence[str]], index: int) -> set[str]:
        return {_DIGITS.sub("9", row[index]) if index < len(row) else "" for row in rows}

    return any(
        all("9" in form for form in new) and new.isdisjoint(forms(above, index))
        for index in range(len(above[-1]))
        if (new := forms(below, index))
    )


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
