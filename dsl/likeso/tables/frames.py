"""Applies a program to a pandas or Polars column or frame. Neither library is imported here."""

import sys
from collections.abc import Sequence
from typing import Any, Literal

from likeso.errors import LikesoError
from likeso.language.program import Program
from likeso.language.tree import Value
from likeso.tables.cells import as_text
from likeso.tables.header import find_column
from likeso.tables.running import run_rows

OnFailure = Literal["null", "raise"]


def apply(program: Program, data: Any, *, on_failure: OnFailure = "null") -> Any:
    """The program's output for each row of a pandas or Polars column or frame, as a column.

    A frame's columns bind to the parameters by name. A Polars expression gives an expression.
    A null stays null. A row on which the program fails is null too, or with `on_failure="raise"`
    a `LikesoError`.
    """
    if not isinstance(program, Program):
        raise TypeError(f"expected a program, such as `result.best`, not {type(program).__name__}")
    if on_failure not in ("null", "raise"):
        raise LikesoError('on_failure is "null" or "raise"')
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if pandas and isinstance(data, pandas.Series | pandas.DataFrame):
        frame = isinstance(data, pandas.DataFrame)
        columns = [data.iloc[:, i] for i in bind(program, data.columns)] if frame else [data]
        outputs = outputs_for(program, list(map(_pandas_cells, columns)), on_failure)
        return pandas.Series(outputs, data.index, "string", None if frame else data.name)
    if polars and isinstance(data, polars.Series | polars.DataFrame):
        frame = isinstance(data, polars.DataFrame)
        columns = [data.to_series(i) for i in bind(program, data.columns)] if frame else [data]
        cells = [_polars_cells(column, polars) for column in columns]
        outputs = outputs_for(program, cells, on_failure)
        return polars.Series("output" if frame else data.name, outputs, polars.String)
    if polars and isinstance(data, polars.Expr):

        def batch(column: Any) -> Any:
            together = isinstance(column.dtype, polars.Struct)
            given = column.struct.unnest() if together else column
            return apply(program, given, on_failure=on_failure)

        return data.map_batches(batch, polars.String, is_elementwise=True)
    raise TypeError(f"expected a pandas or Polars column or frame, not {type(data).__name__}")


def bind(program: Program, columns: Sequence[Any]) -> list[int]:
    """For each parameter, the index of the frame's column of that name."""
    names = list(map(str, columns))
    return [find_column(names, name, "The frame") for name in program.parameters]


def outputs_for(
    program: Program, columns: Sequence[Sequence[Any]], on_failure: OnFailure
) -> list[Value]:
    """The outputs for columns of typed cells."""
    if len(columns) != len(program.parameters):
        raise LikesoError(f"The program needs a column for each of {program.parameters}.")
    rows = list(zip(*(map(as_text, cells) for cells in columns), strict=True))
    outputs, failures = run_rows(program, rows, range(len(rows)))
    if failures and on_failure == "raise":
        index, cause = next(iter(failures.items()))
        raise LikesoError(
            f"The program fails on {len(failures):,} of {len(rows):,} rows, "
            f"first on {rows[index]!r} at position {index}: {cause}."
        )
    return outputs


def _pandas_cells(column: Any) -> Sequence[Any]:
    """A short float goes by its text, to be the number it was typed as, and not its widening."""
    if str(column.dtype).lower() in ("float32", "float[pyarrow]"):
        column = column.astype("string").astype("Float64")
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    return [None if missing else cell for cell, missing in cells]


def _polars_cells(column: Any, polars: Any) -> Sequence[Any]:
    if column.dtype == polars.Float32:
        column = column.cast(polars.String).cast(polars.Float64)
    return list(column.to_list())
