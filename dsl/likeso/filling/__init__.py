"""Fills a table's columns, for the command line and the editors alike. It prints nothing."""

from likeso.filling.apply import ColumnExists, OutputExists, apply_to_table
from likeso.filling.columns import NewColumn, OnFailure, new_columns
from likeso.filling.summary import Finding, Findings, Summary, Tally

__all__ = [
    "ColumnExists",
    "Finding",
    "Findings",
    "NewColumn",
    "OnFailure",
    "OutputExists",
    "Summary",
    "Tally",
    "apply_to_table",
    "new_columns",
]
