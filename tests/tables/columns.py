"""Reads a table back, row by row."""

from typing import NamedTuple

from likeso.tables import read_table


class DataRow(NamedTuple):
    number: int
    cells: tuple


def read_columns(path, names):
    numbers, rows, *_ = read_table(path, names)
    return list(map(DataRow, numbers, rows))
