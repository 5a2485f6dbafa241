"""A program as a PySpark column function. The workers need likeso installed."""

from collections.abc import Callable
from typing import cast

import pyarrow as pa
from pyspark.sql import Column, functions
from pyspark.sql.pandas.functions import arrow_udf

from likeso.errors import LikesoError
from likeso.language.program import Program
from likeso.tables.frames import OnFailure, outputs_for
from likeso.tables.parquet import python_cells


def column_function(program: Program, *, on_failure: OnFailure = "null") -> Callable[..., Column]:
    """A function from columns, or their names, to a column of the program's outputs.

    Called with nothing, it takes the columns named as the program's parameters. Rows reach the
    workers in Arrow batches. `on_failure` is as in `likeso.apply`.
    """

    def batch(rows: pa.Array) -> pa.Array:  # type: ignore[type-arg]
        columns = [python_cells(field) for field in cast(pa.StructArray, rows).flatten()]
        return pa.array(outputs_for(program, columns, on_failure), pa.string())

    # PySpark's stubs lack the form that it recommends, in which the hints above tell the kind.
    udf: Callable[[Column], Column] = arrow_udf(batch, "string")  # type: ignore[call-overload]

    def function(*columns: Column | str) -> Column:
        given = columns or ["`" + name.replace("`", "``") + "`" for name in program.parameters]
        if len(given) != len(program.parameters):
            raise LikesoError(f"The program needs a column for each of {program.parameters}.")
        fields = (functions.col(each) if isinstance(each, str) else each for each in given)
        return udf(functions.struct(*(field.alias(f"_{i}") for i, field in enumerate(fields))))

    return function
