"""Writes an edited table: as a copy of its file, or in another format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from likeso.tables import delimited, jsonlines
from likeso.tables.errors import TableError
from likeso.tables.formats import Format, format_of
from likeso.tables.header import unique_names
from likeso.tables.raw_text import RawText
from likeso.tables.table import Columns, Edit, Table
from likeso.tables.text import TextTable


def save(table: Table[Any], edit: Edit[Any], out: BinaryIO, path: Path | None) -> None:
    """`path` names the format. Without one, the output is UTF-8 text, and CSV if need be."""
    if path is None and isinstance(table, TextTable):
        table.saved_as, table.mark = "utf-8", b""
    if isinstance(table, RawText):
        _save_lines(table, edit, out, path)
        return
    own = format_of(table.path) or "csv"
    if path is None:
        wanted = own if isinstance(table, TextTable) else "csv"
    else:
        wanted = format_of(path) or own
    if path and wanted == "xlsx" and _has_macros(path) != _has_macros(table.path):
        raise TableError("Excel refuses a workbook renamed to or from .xlsm. Keep its extension.")
    if path and wanted == "parquet" and (checksum := path.with_name(f".{path.name}.crc")).exists():
        raise TableError(
            f"Spark would refuse {path.name} once it no longer matches {checksum.name}. "
            "Delete that file, or write to another."
        )
    if wanted == own:
        table.rewrite(out, edit)
    else:
        _convert(table, edit, out, wanted)


def _save_lines(text: RawText, edit: Edit[Any], out: BinaryIO, path: Path | None) -> None:
    """Raw text stays so, unless it gets more columns or the path names a format."""
    if not edit.added and (text.is_forced or not (path and format_of(path))):
        text.rewrite(out, edit)
    elif path and path.exists() and path.samefile(text.path):
        raise TableError(f"{path.name} is no table, and cannot take a column. Write a .csv file.")
    else:
        _convert(text, edit, out, (path and format_of(path)) or "csv")


def _has_macros(path: Path) -> bool:
    return path.suffix.lower() == ".xlsm"


def _convert(table: Table[Any], edit: Edit[Any], out: BinaryIO, wanted: Format) -> None:
    names = [*table.names, *edit.added]

    def batches() -> Iterator[Columns]:
        for batch, changes in edit.batches:
            yield [
                batch.merged(index, changes[index]) if index in changes else batch.cells(index)
                for index in range(len(names))
            ]
        if table.totals:
            yield [[cell] for cell in (*table.totals, *[None] * len(edit.added))]

    if wanted == "parquet":
        from likeso.tables import parquet

        parquet.write(out, unique_names(names), batches(), text=table.holds_only_text)
    elif wanted == "xlsx":
        from likeso.tables import workbook

        workbook.write(out, names, batches())
    elif wanted == "jsonl":
        jsonlines.write(out, unique_names(names), batches())
    else:
        delimited.write(out, names, batches(), "\t" if wanted == "tsv" else ",")
