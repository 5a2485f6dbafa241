"""A Parquet file as a table."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from likeso.tables.errors import UnreadableTable, read_as
from likeso.tables.parquet.columns import TEXT_TYPES, read_cells, refilled, strings, unfit
from likeso.tables.parquet.footer import bare_128_bit_columns, read_footer
from likeso.tables.parquet.metadata import changed_metadata
from likeso.tables.parquet.splicing import Splice
from likeso.tables.table import Batch, Changes, Edit, Reading, Table

# Arrow's cost for a batch is high, and its cells are compact until they are asked for.
_BATCH_ROWS = 65_536


@dataclass(frozen=True)
class Rows(Batch):
    numbers: Sequence[int]
    arrow: pa.RecordBatch
    group: int
    """The index of the row group that they are in."""
    table: "Parquet"

    def cells(self, column: int) -> Sequence[Any]:
        field = self.arrow.schema.field(column)
        stored = self.table.stored.get(field.name)
        with read_as(f"Parquet in its column {field.name!r}", self.table.path):
            logical = str(stored.logical_type) if stored else ""
            return read_cells(self.arrow.column(column), field, logical)


class Parquet(Table[Rows]):
    def __init__(self, path: Path, file: BinaryIO, reading: Reading) -> None:
        super().__init__(path, file)
        with read_as("Parquet", path):
            self.source = _open(file)
            self.schema = self.source.schema_arrow
            self.names = self.schema.names
        leaves = map(self.source.schema.column, range(self.source.metadata.num_columns))
        self.stored = {leaf.name: leaf for leaf in leaves if leaf.path == leaf.name}
        """How each column that is not nested is stored, by its name."""
        self.done = 0

    def share_read(self) -> float:
        return self.done / max(self.source.metadata.num_rows, 1)

    def batches(self) -> Iterator[Rows]:
        self.done = 0
        with read_as("Parquet", self.path):
            for group in range(self.source.num_row_groups):
                for arrow in self.source.iter_batches(_BATCH_ROWS, [group]):
                    first, self.done = self.done + 1, self.done + arrow.num_rows
                    yield Rows(range(first, self.done + 1), arrow, group, self)

    def rewrite(self, out: BinaryIO, edit: Edit[Rows]) -> None:
        batches = iter(edit.batches)
        first = list(islice(batches, 1))
        # A column that has only ever held nulls has no type to keep.
        untyped = [i for _, changes in first for i in changes if self._has_no_type(i)]
        texts = {index: self._as_text(index) for index in (*edit.retyped, *untyped)}
        for index, name in enumerate(edit.added, len(self.names)):
            texts[index] = pa.field(name, pa.string())
        with read_as("Parquet", self.path):
            metadata = changed_metadata(self.source.metadata.metadata or {}, texts)
        with self.path.open("rb") as source:  # Arrow reads from `self.file` meanwhile.
            splice = Splice(source, out)
            for group, parts in groupby(chain(first, batches), key=lambda part: part[0].group):
                new = [self._new_columns(batch, changes, texts) for batch, changes in parts]
                columns = {i: pa.chunked_array([each[i] for each in new]) for i in new[0]}
                splice.add_group(group, {i: self._encoded(i, columns[i], texts) for i in columns})
            splice.declare({i: self._encoded(i, strings([]), texts) for i in texts})
            splice.finish(metadata)

    def _has_no_type(self, index: int) -> bool:
        return index < len(self.names) and pa.types.is_null(self.schema.field(index).type)

    def _as_text(self, index: int) -> Any:
        field = self.schema.field(index)
        return pa.field(field.name, field.type if field.type in TEXT_TYPES else pa.string())

    def _new_columns(self, batch: Rows, changes: Changes, texts: dict[int, Any]) -> dict[int, Any]:
        return {
            index: strings(batch.merged(index, cells))
            if index in texts
            else refilled(batch.arrow.column(index), cells, self.schema.field(index))
            for index, cells in changes.items()
        }

    def _encoded(self, index: int, column: Any, texts: dict[int, Any]) -> BytesIO:
        """A Parquet file of this one column, in one row group."""
        field = texts[index].with_type(pa.string()) if index in texts else self.schema.field(index)
        old = None if index in texts else self.stored.get(field.name)
        file = BytesIO()
        pq.write_table(
            pa.Table.from_arrays([column], schema=pa.schema([field])),
            file,
            row_group_size=max(len(column), 1),
            use_deprecated_int96_timestamps=bool(old and old.physical_type == "INT96"),
        )
        if old and _meaning(old) != _meaning(pq.read_metadata(file).schema.column(0)):
            raise unfit(field.name, f"likeso cannot write the type {old.logical_type}")
        return file


def _open(file: BinaryIO) -> pq.ParquetFile:
    try:
        # In nanoseconds, Spark's timestamps would wrap round outside the years 1677 to 2262.
        return pq.ParquetFile(
            file, pre_buffer=False, buffer_size=1 << 20, coerce_int96_timestamp_unit="us"
        )
    except pa.ArrowNotImplementedError as error:
        if "more than 64 bits" not in str(error):
            raise
        names = " or ".join(map(repr, bare_128_bit_columns(read_footer(file))))
        raise UnreadableTable(
            f"The column {names} holds integers of 128 bits, which Arrow cannot read. "
            "Make them decimals or text."
        ) from None


def _meaning(stored: Any) -> dict[str, Any]:
    """A column's logical type, but for what Arrow's own type for it says already."""
    if stored.logical_type.type in ("NONE", "INT"):
        return {}
    details = json.loads(stored.logical_type.to_json())
    return {key: details.get(key) for key in ("Type", "isAdjustedToUTC", "timeUnit", "scale")}
