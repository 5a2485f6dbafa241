"""Excel workbooks: a zip of XML parts, of which likeso changes as few as it can.

No library at hand reads them truly enough. openpyxl garbles escaped text and East Asian dates, and
cannot open Strict files; calamine reads an error or a formula without a value as an empty cell.
Saving through either would drop what it does not know, such as shapes and slicers.
"""

from likeso.tables.workbook.new_file import write
from likeso.tables.workbook.table import Workbook

__all__ = ["Workbook", "write"]
