"""Places on a sheet. Rows and columns count from 1."""

from typing import NamedTuple

from openpyxl.utils.cell import get_column_letter, range_boundaries

from likeso.tables.errors import TableTooLarge

# Excel's own limits.
MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def parse(cls, text: str) -> "Area":
        """From `B2:C5`, `B2` or `B:C`."""
        left, top, right, bottom = range_boundaries(text)
        return cls(left or 1, top or 1, right or MOST_COLUMNS, bottom or MOST_ROWS)

    def __str__(self) -> str:
        return f"{address(self.top, self.left)}:{address(self.bottom, self.right)}"

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    def has_row(self, row: int) -> bool:
        return self.top <= row <= self.bottom

    def widened(self, right: int) -> "Area":
        return self._replace(right=max(self.right, right))


def address(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"


def check_room(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise TableTooLarge(f"A sheet holds {MOST_ROWS:,} rows. Write CSV or Parquet.")
    if columns > MOST_COLUMNS:
        raise TableTooLarge(f"A sheet holds {MOST_COLUMNS:,} columns. Write CSV or Parquet.")
