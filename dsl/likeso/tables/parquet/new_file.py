"""Writes a table of another format as Parquet."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from likeso.tables.parquet.columns import strings
from likeso.tables.table import Columns

# Readers are slow on small row groups.
GROUP_ROWS = 65_536
_SCALARS = {bool, date, datetime, time, timedelta}


def _typed(cells: Sequence[Any]) -> Any:
    """A column of the one type that its cells have; of text, where they have several."""
    values = [None if cell == "" else cell for cell in cells]
    kinds = set(map(type, values)) - {type(None)}
    if kinds and (kinds <= {int, float, Decimal} or (len(kinds) == 1 and kinds <= _SCALARS)):
        with suppress(pa.ArrowException, OverflowError, TypeError):
            return pa.array(values)
    return strings(cells)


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
            group.append(pa.record_batch(list(map(strings, columns)), schema=schema))
            if sum(map(len, group)) >= GROUP_ROWS:
                writer.write_table(pa.Table.from_batches(group))
                group.clear()
        if group:
            writer.write_table(pa.Table.from_batches(group))
