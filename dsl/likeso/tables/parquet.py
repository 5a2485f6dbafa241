"""Parquet, through Arrow, which gives each column back with the very type that it had."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from likeso.tables.cells import as_text
from likeso.tables.errors import TableError, read_as
from likeso.tables.table import KEEP, Batch, Columns, Edit, Reading, Table

# Each batch is written as a row group, and readers are slow on small ones.
GROUP_ROWS = 65_536
_SCALARS = {bool, date, datetime, time, timedelta}


def python_cells(array: Any) -> list[Any]:
    """An Arrow column's cells. A short float is the number it was typed as, not its widening."""
    if pa.types.is_dictionary(array.type):
        array = array.cast(array.type.value_type)
    if pa.types.is_float32(array.type):
        array = array.cast(pa.string()).cast(pa.float64())
    elif getattr(array.type, "unit", "") == "ns":  # Python's times end at microseconds.
        if pa.types.is_timestamp(array.type):
            array = array.cast(pa.timestamp("us", array.type.tz), safe=False)
        else:
            shorter = pa.time64("us") if pa.types.is_time(array.type) else pa.duration("us")
            array = array.cast(shorter, safe=False)
    return list(array.to_pylist())


@dataclass(frozen=True)
class Group(Batch):
    numbers: Sequence[int]
    arrow: pa.RecordBatch
    path: Path

    def cells(self, column: int) -> Sequence[Any]:
        with read_as("Parquet", self.path):
            return python_cells(self.arrow.column(column))


class Parquet(Table[Group]):
    def __init__(self, path: Path, file: BinaryIO, reading: Reading) -> None:
        super().__init__(path, file)
        with read_as("Parquet", path):
            self.source = pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
            self.names = self.source.schema_arrow.names
        self.done = 0

    def share_read(self) -> float:
        return self.done / max(self.source.metadata.num_rows, 1)

    def batches(self) -> Iterator[Group]:
        self.done = 0
        with read_as("Parquet", self.path):
            for arrow in self.source.iter_batches(GROUP_ROWS):
                first, self.done = self.done + 1, self.done + arrow.num_rows
                yield Group(range(first, self.done + 1), arrow, self.path)

    def rewrite(self, out: BinaryIO, edit: Edit[Group]) -> None:
        schema = self.source.schema_arrow
        for index in edit.retyped:
            if schema.field(index).type not in (pa.string(), pa.large_string()):
                schema = schema.set(index, schema.field(index).with_type(pa.string()))
                schema = schema.remove_metadata()  # It would tell pandas the old type.
            schema = schema.set(index, schema.field(index).with_nullable(True))
        for name in edit.added:
            schema = schema.append(pa.field(name, pa.string()))
        with pq.ParquetWriter(out, schema, compression="zstd") as writer:
            for batch, changes in edit.batches:
                columns = dict(enumerate(batch.arrow.columns))
                for index, cells in changes.items():
                    field = schema.field(index)
                    if index in edit.retyped or index >= len(self.names):
                        columns[index] = _strings(batch.merged(index, cells)).cast(field.type)
                    else:
                        columns[index] = _refilled(columns[index], cells, field.name)
                arrays = [columns[index] for index in range(len(schema))]
                writer.write_batch(pa.record_batch(arrays, schema=schema))


def _refilled(old: Any, cells: Sequence[Any], name: str) -> Any:
    """A column that keeps its type."""
    try:
        new = pa.array([None if cell is KEEP else cell for cell in cells]).cast(old.type)
    except (pa.ArrowException, OverflowError):
        raise TableError(f"An output does not fit the type of {name!r}, {old.type}.") from None
    return pc.if_else(pa.array([cell is KEEP for cell in cells], pa.bool_()), old, new)


def _strings(cells: Sequence[Any]) -> Any:
    try:
        return pa.array(list(map(as_text, cells)), pa.string())
    except UnicodeEncodeError:
        raise TableError("A cell holds half of a character, which Parquet cannot store.") from None


def _typed(cells: Sequence[Any]) -> Any:
    """A column of the one type that its cells have; of text, where they have several."""
    values = [None if cell == "" else cell for cell in cells]
    kinds = set(map(type, values)) - {type(None)}
    if kinds and (kinds <= {int, float, Decimal} or (len(kinds) == 1 and kinds <= _SCALARS)):
        with suppress(pa.ArrowException, OverflowError, TypeError):
            return pa.array(values)
    return _strings(cells)


def write(out: BinaryIO, names: Sequence[str], batches: Iterable[Columns], *, text: bool) -> None:
    """A new file. Unless all cells are `text`, a column's type is known only after its last row."""
    if not text:
        held = list(batches)
        whole = [[cell for each in held for cell in each[i]] for i in range(len(names))]
        pq.write_table(pa.table(list(map(_typed, whole)), list(names)), out, compression="zstd")
        return
    schema = pa.schema([(name, pa.string()) for name in names])
    with pq.ParquetWriter(out, schema, compression="zstd") as writer:
        group: list[pa.RecordBatch] = []
        for columns in batches:
            group.append(pa.record_batch(list(map(_strings, columns)), schema=schema))
            if sum(map(len, group)) >= GROUP_ROWS:
                writer.write_table(pa.Table.from_batches(group))
                group.clear()
        if group:
            writer.write_table(pa.Table.from_batches(group))
