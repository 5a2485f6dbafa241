"""What every format offers: rows in batches, and a copy of itself with some cells changed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, BinaryIO, Generic, TypeAlias, TypeVar

from likeso.language.tree import Row, Value
from likeso.tables.cells import as_texts
from likeso.tables.header import find_column

# Enough to spread the cost of a batch, and few enough to stay in the processor's cache.
BATCH_ROWS = 2048


class Keep(Enum):
    """In place of a new value: the cell stays as it is."""

    KEEP = "keep"


KEEP = Keep.KEEP
Changes: TypeAlias = Mapping[int, Sequence[Any]]
"""For each column to write, a cell or `KEEP` for each row of a batch."""


@dataclass(frozen=True)
class Reading:
    """How to read a table. What is not given is found from the file."""

    wanted: Sequence[str] = ()
    """Names of columns that it should have. They show which row and which sheet are meant."""
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    glance: bool = False
    """Only the header is needed, so nothing may read the whole file."""
    as_lines: bool = False
    """The file is read as raw text, whatever it is called and whatever it holds."""


class Batch(ABC):
    """Some rows of a table. Rows with nothing in them are not among them."""

    numbers: Sequence[int]
    """Each row's number in the file, from 1, as a spreadsheet shows it."""

    @abstractmethod
    def cells(self, column: int) -> Sequence[Any]:
        """A column's cells, with their types."""

    def texts(self, column: int) -> Sequence[Value]:
        return as_texts(self.cells(column))

    def merged(self, column: int, cells: Sequence[Any]) -> Sequence[Any]:
        """A column's new cells, with the old one for each `KEEP`."""
        if KEEP not in cells:
            return cells
        pairs = zip(self.cells(column), cells, strict=True)
        return [old if new is KEEP else new for old, new in pairs]

    def rows(self, columns: Sequence[int]) -> list[Row]:
        return list(zip(*map(self.texts, columns), strict=True))


OwnBatch = TypeVar("OwnBatch", bound=Batch)


@dataclass(frozen=True)
class Edit(Generic[OwnBatch]):
    batches: Iterable[tuple[OwnBatch, Changes]]
    added: Sequence[str] = ()
    """The names of new columns of text. Their indices follow those of the table's own."""
    retyped: Sequence[int] = ()
    """The table's own columns that become text, whatever type they had."""


class Table(ABC, Generic[OwnBatch]):
    names: Sequence[str]
    """The header's cells, as they stand."""
    note: str | None = None
    """A guess made in reading that the user should know of."""
    sheet: str | None = None
    """The title of the sheet that is read, where a workbook has several."""
    sheets: Sequence[str] = ()
    """The titles of a workbook's visible sheets."""
    totals: Sequence[Any] = ()
    """The cells of a declared totals row, once `batches` has passed it. No batch holds it."""

    holds_only_text = False
    """The format has no other type of cell."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path, self.file = path, file
        self.guessed: dict[str, str] = {}
        """The options of `Reading` whose value is a guess, which the `note` names."""

    def column(self, name: str) -> int:
        return find_column(self.names, name, self.path.name)

    def share_read(self) -> float:
        """How far `batches` has come, from 0 to 1."""
        return self.file.tell() / max(self.path.stat().st_size, 1)

    @abstractmethod
    def batches(self) -> Iterator[OwnBatch]:
        """All rows below the header, from the start at each call."""

    @abstractmethod
    def rewrite(self, out: BinaryIO, edit: Edit[OwnBatch]) -> None:
        """Writes the file with the edit made, and all else as it was."""


Columns: TypeAlias = Sequence[Sequence[Any]]
"""A batch on its way to another format: the typed cells of each column."""
