"""From a table to its grid: which `.likeso` file belongs to it, and what columns it offers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from likeso.analysis.grid.replies import Sheet, TableColumn
from likeso.analysis.grid.tables import is_same_path
from likeso.analysis.jobs.job import data_files
from likeso.analysis.table_files import output_name
from likeso.analysis.wording import clipped
from likeso.errors import LikesoError
from likeso.language.loading import read_source
from likeso.language.parser import parse
from likeso.tables import TableError
from likeso.tables.formats import open_table
from likeso.tables.table import Reading


class Start(NamedTuple):
    file: Path
    """It may not exist yet."""
    transform: str | None
    """The first in that file to read the table."""
    sheets: list[Sheet]


def start(table: Path, open_texts: Mapping[Path, str]) -> Start:
    """`open_texts` are the editor's files. They are tried before those beside the table."""
    for path, text in _sources(table, open_texts):
        for transform in parse(text).transforms:
            for file in data_files(transform, path.parent):
                if is_same_path(file.path, table):
                    return Start(path, transform.name, _sheets(table, file.reading))
    return Start(table.with_suffix(".likeso"), None, _sheets(table, Reading()))


def _sources(table: Path, open_texts: Mapping[Path, str]) -> Iterator[tuple[Path, str]]:
    yield from open_texts.items()
    for path in [table.with_suffix(".likeso"), *sorted(table.parent.glob("*.likeso"))]:
        if path not in open_texts and path.is_file():
            with suppress(LikesoError):
                yield path, read_source(path)


def _sheets(path: Path, reading: Reading) -> list[Sheet]:
    with open_table(path, replace(reading, sheet=None, glance=True)) as table:
        titles: list[str | None] = [*table.sheets]
    if len(titles) <= 1:
        return [_sheet(path, reading)]
    sheets = []
    for title in titles:
        with suppress(TableError):  # It is empty.
            sheets.append(_sheet(path, replace(reading, sheet=title)))
    return sheets


def _sheet(path: Path, reading: Reading) -> Sheet:
    columns = []
    with open_table(path, reading) as table:
        batch = next(table.batches(), None)
        for index, name in enumerate(map(str.strip, table.names)):
            texts = batch.texts(index) if batch else ()
            first = next((text for text in texts if text and text.strip()), "")
            if name:
                columns.append(TableColumn(name, clipped(first), output_name(name)))
    if not columns:
        raise TableError(f"{path.name} has no column with a name.")
    return Sheet(reading.sheet, columns)
