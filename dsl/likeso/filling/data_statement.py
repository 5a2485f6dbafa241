"""Between a `@data` statement and the way in which its table is read."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from likeso.errors import LikesoError
from likeso.language.data_options import DATA_OPTIONS
from likeso.language.document import Data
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


def reading_for(table: Path, given: Reading, statements: Iterable[Data], folder: Path) -> Reading:
    """What is not given is taken from those `@data` statements that name this very table."""
    own = [each for each in statements if _is_same(table, folder / each.value)]
    for option in DATA_OPTIONS:
        values = {getattr(each, option) for each in own} - {None}
        if values and getattr(given, option) is None:
            if len(values) > 1:
                raise LikesoError(
                    f"The transforms read {table.name} with more than one {option}. "
                    f"Choose transforms with -t, or give --{option}."
                )
            given = replace(given, **{option: values.pop()})
    return given


def _is_same(table: Path, named: Path) -> bool:
    """By name, since to look at a path that starts with two slashes can reach the network."""
    return os.path.abspath(table) == os.path.abspath(named)
