"""Reads the regular stretches of a large CSV with Arrow, three times as fast as `csv` does."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import pyarrow as pa
from pyarrow import csv

from likeso.tables.delimited.dialect import ColumnAt, Dialect

# While it reads, Arrow takes over Ctrl-C, and can lose one that comes as a short read ends.
pa.enable_signal_handlers(False)


def even_columns(
    source: str, dialect: Dialect, shape: tuple[int, int], wanted: Sequence[int]
) -> ColumnAt | None:
    """The columns of standard CSV, if it has just that many rows and columns, and no empty row.

    The `wanted` columns are read at once, and the others on first use.
    """
    if dialect.spaced or not dialect.separator.isascii() or dialect.separator.isdigit():
        return None
    height, width = shape
    names = list(map(str, range(width)))
    content: Any = pa.py_buffer(f"{dialect.separator.join(names)}\n{source}".encode())
    syntax = csv.ParseOptions(
        delimiter=dialect.separator,
        quote_char='"' if dialect.quoting == "doubled" else False,
        newlines_in_values=True,
    )

    whole = csv.ReadOptions(use_threads=False, block_size=content.size + 1)

    @cache
    def read(*included: str) -> pa.Table:
        texts = csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(included, pa.string()),
            include_columns=list(included),
        )
        return csv.read_csv(content, whole, syntax, texts)

    first = [names[index] for index in wanted] or names

    @cache
    def column(index: int) -> list[Any]:
        table = read(*first) if names[index] in first else read(*names)
        return table[names[index]].to_pylist()

    try:
        if len(read(*first)) != height:
            return None
    except pa.ArrowInvalid:
        return None
    never_blank = (all(map(str.strip, column(index))) for index in (*wanted, *range(width)))
    return column if any(never_blank) else None
