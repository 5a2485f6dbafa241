"""Parquet. Arrow reads cells and encodes new columns; all other columns are copied as bytes."""

from likeso.tables.parquet.new_file import write
from likeso.tables.parquet.table import Parquet

__all__ = ["Parquet", "write"]
