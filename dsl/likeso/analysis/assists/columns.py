"""What the editor needs of a table's header. Reading one may be slow, so a worker does it."""

from collections.abc import Sequence
from contextlib import suppress

from likeso.analysis.assists.completion import Completion
from likeso.analysis.jobs.job import DataFile
from likeso.analysis.table_files import header
from likeso.errors import LikesoError
from likeso.language.printer import show_name, show_value
from likeso.tables import Reading, TableError
from likeso.tables.formats import open_table
from likeso.tables.header import matching


def column_names(tables: Sequence[DataFile]) -> list[Completion]:
    return [Completion(show_name(name), "column", t.written) for t in tables for name in header(t)]


def sheet_names(tables: Sequence[DataFile]) -> list[Completion]:
    """For the inside of a string."""
    found = []
    for path in filter(None, (table.path for table in tables)):
        with suppress(TableError), open_table(path, Reading(glance=True)) as table:
            found += [Completion(show_value(name)[1:-1], "sheet") for name in table.sheets]
    return found


def check_same_column(
    tables: Sequence[DataFile], parameters: Sequence[str], old: str, new: str
) -> None:
    """Raises `LikesoError` unless a parameter, once renamed, reads the column that it reads now.

    One that reads no column may take any name, since that is how it is mended.
    """
    renamed = [new if each == old else each for each in parameters]
    for table in tables:
        names = header(table, parameters)
        if not names:
            is_kept = bool(matching([old], new))
        elif column := matching(names, old):
            is_kept = header(table, renamed) == names and matching(names, new) == column
        else:
            is_kept = True
        if not is_kept:
            raise LikesoError(
                "A parameter reads the column of its own name, so with this name it would no longer"
                " read the same column of the `@data` table. To rename both, start with the table."
            )
