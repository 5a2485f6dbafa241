"""Programs on a pandas or Polars column or frame. Neither library is imported here."""

import sys
from collections.abc import Sequence
from typing import Any, Literal

from likeso.errors import LikesoError
from likeso.language.program import Program, Programs
from likeso.language.tree import Row, Value
from likeso.tables.cells import as_texts, short_float
from likeso.tables.header import find_column, matching, unique_names
from likeso.tables.running import run_rows

OnFailure = Literal["null", "raise"]


def apply(program: Program | Programs, data: Any, *, on_failure: OnFailure = "null") -> Any:
    """The program's output for each row of a pandas or Polars column or frame, as a column.

    A frame's columns bind to the parameters by name. Several outputs give a frame. A Polars
    expression gives an expression, which for several outputs is a struct. A null stays null. A row
    on which the program fails is null too, or with `on_failure="raise"` a `LikesoError`.
    """
    check_call(program, on_failure)
    if _is(data, "polars", "Expr"):
        return _expression(program, data, on_failure)
    if is_frame(data):
        names = list(map(str, data.columns))
        columns = [_column(data, find_column(names, n, "The frame")) for n in program.parameters]
    elif is_column(data):
        columns = [data]
    else:
        raise TypeError(f"expected a pandas or Polars column or frame, not {type(data).__name__}")
    outputs = outputs_for(program, list(map(_cells, columns)), on_failure)
    several = isinstance(program, Programs)
    if _is(columns[0], "pandas", "Series"):
        pandas = sys.modules["pandas"]
        if several:
            return pandas.DataFrame(outputs, data.index, dtype="string")
        name = None if is_frame(data) else data.name
        return pandas.Series(outputs["output"], data.index, "string", name)
    polars = sys.modules["polars"]
    frame = polars.DataFrame(outputs, dict.fromkeys(outputs, polars.String))
    return frame if several else frame["output"].alias("output" if is_frame(data) else data.name)


def _expression(program: Program | Programs, inputs: Any, on_failure: OnFailure) -> Any:
    polars = sys.modules["polars"]
    several = isinstance(program, Programs)

    def batch(column: Any) -> Any:
        given = column.struct.unnest() if isinstance(column.dtype, polars.Struct) else column
        outputs = apply(program, given, on_failure=on_failure)
        return outputs.to_struct() if several else outputs

    struct = polars.Struct(dict.fromkeys(by_name(program), polars.String))
    return inputs.map_batches(batch, struct if several else polars.String, is_elementwise=True)


def check_call(program: object, on_failure: str) -> None:
    if not isinstance(program, Program | Programs):
        raise TypeError(f"expected a program, such as `result.best`, not {type(program).__name__}")
    if on_failure not in ("null", "raise"):
        raise LikesoError('on_failure is "null" or "raise"')


def by_name(program: Program | Programs) -> dict[str, Program]:
    """The program of each output."""
    if isinstance(program, Program):
        return {"output": program}
    names = program.names or [f"output{number + 1}" for number in range(len(program))]
    return dict(zip(names, program, strict=True))


def outputs_for(
    program: Program | Programs, columns: Sequence[Sequence[Any]], on_failure: OnFailure
) -> dict[str, list[Value]]:
    """Each output's column, for columns of typed cells."""
    if len(columns) != len(program.parameters):
        raise LikesoError(f"The program needs a column for each of {program.parameters}.")
    rows, outputs = _as_rows(columns), {}
    for name, each in by_name(program).items():
        outputs[name], failures = run_rows(each, rows, range(len(rows)))
        if failures and on_failure == "raise":
            index, cause = next(iter(failures.items()))
            subject = f"The output {name!r}" if isinstance(program, Programs) else "The program"
            raise LikesoError(
                f"{subject} fails on {len(failures):,} of {len(rows):,} rows, "
                f"first on {rows[index]!r} at position {index}: {cause}."
            )
    return outputs


def names_of(frame: Any) -> list[str]:
    return unique_names(list(map(str, frame.columns)))


def rows_of(data: Any, parameters: Sequence[str]) -> list[Row]:
    """A column's or a frame's rows, as text.

    Columns bind to the parameters by name; or in order, where none has a parameter's name.
    """
    if is_column(data):
        return _as_rows([_cells(data)])
    names = names_of(data)
    if len(names) == len(parameters) and not any(matching(names, name) for name in parameters):
        places: Sequence[int] = range(len(names))
    else:
        places = [find_column(names, name, "The frame") for name in parameters]
    return _as_rows([_cells(_column(data, place)) for place in places])


def is_frame(data: object) -> bool:
    return _is(data, "pandas", "DataFrame") or _is(data, "polars", "DataFrame")


def is_column(data: object) -> bool:
    return _is(data, "pandas", "Series") or _is(data, "polars", "Series")


def _is(data: object, library: str, kind: str) -> bool:
    return library in sys.modules and isinstance(data, getattr(sys.modules[library], kind))


def _as_rows(columns: Sequence[Sequence[Any]]) -> list[Row]:
    return list(zip(*map(as_texts, columns), strict=True))


def _column(frame: Any, index: int) -> Any:
    return frame.iloc[:, index] if _is(frame, "pandas", "DataFrame") else frame.to_series(index)


def _cells(column: Any) -> Sequence[Any]:
    kind, is_pandas = str(column.dtype).lower(), _is(column, "pandas", "Series")
    if kind in ("float16", "float32", "float[pyarrow]"):
        floats = column.astype(kind.replace("[pyarrow]", "32")) if is_pandas else column
        return list(map(short_float, floats.to_numpy()))
    if not is_pandas:
        return list(column.to_list())
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    return [None if missing else cell for cell, missing in cells]
