"""Writes the `@data` statement for a table that is open."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from likeso.language.printer import show_data
from likeso.tables.table import Reading, Table


def data_statement(table: Table[Any], reading: Reading, folder: Path) -> str:
    """The `@data` that reads the table in the same way, from a file in the folder."""
    place = Path(os.path.realpath(table.path.parent), table.path.name)
    with suppress(ValueError):  # On another drive, there is no relative path.
        place = Path(os.path.relpath(place, os.path.realpath(folder)))
    return show_data(
        place.as_posix(), sheet=table.sheet, separator=reading.separator, encoding=reading.encoding
    )
