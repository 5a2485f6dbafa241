"""Tables in and out. A format's library is imported only when a file of that format is opened."""

from likeso.tables.columns import TableRows, read_header, read_table
from likeso.tables.errors import (
    AmbiguousColumn,
    MissingTable,
    NotARegularFile,
    TableError,
    TableTooLarge,
    UnknownColumn,
    UnreadableTable,
)
from likeso.tables.table import Reading

__all__ = [
    "AmbiguousColumn",
    "MissingTable",
    "NotARegularFile",
    "Reading",
    "TableError",
    "TableRows",
    "TableTooLarge",
    "UnknownColumn",
    "UnreadableTable",
    "read_header",
    "read_table",
]
