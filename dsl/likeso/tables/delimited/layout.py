"""Finds a text table's separator and header, from its first lines."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from likeso.tables.delimited.dialect import Dialect
from likeso.tables.header import HEAD_ROWS, Header, find_header, is_name, looks_like_names

# Where two make equally good tables, the earlier wins: it is less often part of a cell.
_SEPARATORS = "\t;|,"
_EXCEL_HINT = re.compile(r'(?i)"?sep=([^"\r\n])"?\s*')


class Layout(NamedTuple):
    dialect: Dialect
    rows: Sequence[Sequence[str]]
    """The first rows, roughly read: a stray quote is passed over."""
    header: Header

    @property
    def names(self) -> Sequence[str]:
        return self.rows[self.header.row]

    @property
    def fitting(self) -> int:
        """How many rows, from the header on, have just one cell for each name."""
        width = len(self.names)
        rows = self.rows[self.header.row :]
        return sum(len(row) >= width and not any(row[width:]) for row in rows)

    @property
    def is_plainly_a_table(self) -> bool:
        """It has names for several columns, and most of its rows fit them."""
        most = 2 * self.fitting > sum(map(any, self.rows))
        return most and looks_like_names(self.names) and not self.dialect.spaced


def find_layout(
    lines: Sequence[str], wanted: Sequence[str], separator: str | None, usual: str
) -> Layout:
    """The one that best makes a table. `usual` is the separator that the file's name suggests."""
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        separator, lines = separator or hint[1], ["\n", *lines[1:]]
    layouts = [_layout(lines, each, wanted) for each in separator or _SEPARATORS]

    def merit(layout: Layout) -> tuple[int, bool, int, int, bool]:
        is_lone = len(layout.names) < 2
        return (
            layout.header.named,
            not is_lone and not _cuts_a_lone_column(layout),
            layout.fitting,
            len(layout.names),
            is_lone and layout.dialect.separator == usual,
        )

    return max(layouts, key=merit)


def _layout(lines: Sequence[str], separator: str, wanted: Sequence[str]) -> Layout:
    def read(dialect: Dialect) -> Layout:
        rows = list(islice(dialect.reader(lines, strict=False), HEAD_ROWS))
        return Layout(dialect, rows, find_header(rows, wanted))

    plain = read(Dialect(separator))
    is_spaced = len(plain.names) > 1 and all(name[:1] == " " for name in plain.names[1:])
    return read(Dialect(separator, spaced=True)) if is_spaced and separator != " " else plain


def _cuts_a_lone_column(layout: Layout) -> bool:
    """Whether the header is really a value, such as `Lovelace, Ada` or `1,50`, below one name."""
    above = layout.rows[: layout.header.row]
    if layout.header.named or not above or any(len(row) > 1 for row in above):
        return False
    if not any(map(is_name, layout.names)):
        return True
    is_rare = len(layout.names) == 2 and 2 * layout.fitting <= sum(map(any, layout.rows))
    return any(above[-1]) and (is_rare or layout.dialect.spaced)
