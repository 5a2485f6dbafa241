"""Tables in and out. A format's library is imported only when a file of that format is opened."""

from likeso.tables.columns import DataRow, read_columns, read_header
from likeso.tables.errors import (
    AmbiguousColumn,
    MissingTable,
    NotARegularFile,
    TableError,
    TableTooLarge,
    UnknownColumn,
    UnreadableTable,
)

__all__ = [
    "AmbiguousColumn",
    "DataRow",
    "MissingTable",
    "NotARegularFile",
    "TableError",
    "TableTooLarge",
    "UnknownColumn",
    "UnreadableTable",
    "read_columns",
    "read_header",
]
