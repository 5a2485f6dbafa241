"""CSV and TSV. Each record is kept as it was typed, and new cells are spliced into it."""

from likeso.tables.delimited.new_file import write
from likeso.tables.delimited.table import Delimited

__all__ = ["Delimited", "write"]
