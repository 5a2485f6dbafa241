"""Finds the files that `@data` might name, and their columns."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from likeso.analysis.jobs.job import DataFile
from likeso.tables import TableError, read_header

SUFFIXES = ("csv", "tsv", "tab", "txt", "log", "jsonl", "ndjson", "parquet", "pq", "xlsx", "xlsm")
# More than a person would scroll through, and few enough to list between two keystrokes.
_MOST_ENTRIES = 5_000


class Listing(NamedTuple):
    tables: list[str]
    folders: list[str]


def tables_in(folder: Path) -> Listing:
    """Names, in order, without hidden files and Excel's locks. Nothing where it cannot be read."""
    tables, folders = [], []
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in islice(entries, _MOST_ENTRIES):
            if entry.name.startswith((".", "~$")):
                continue
            if entry.is_dir():
                folders.append(entry.name)
            elif entry.name.lower().rpartition(".")[2] in SUFFIXES:
                tables.append(entry.name)
    return Listing(sorted(tables), sorted(folders))


def header(table: DataFile, wanted: Sequence[str] = ()) -> list[str]:
    """No names where the table cannot be read. `wanted` ones show which sheet and row are meant."""
    try:
        return read_header(table.path, replace(table.reading, wanted=wanted)) if table.path else []
    except TableError:
        return []


def output_name(column: str) -> str:
    """A name for a new column that is made from this one, which needs no backticks."""
    return "_".join(["clean", *regex.findall(r"[\p{L}\p{M}\p{N}]+", column.lower())])


def relative_path(table: Path, folder: Path) -> Path:
    """How a file in the folder names the table. To another drive there is no relative path."""
    return Path(os.path.relpath(table, folder)) if table.drive == folder.drive else table
