"""A program as a PySpark column function. The workers need likeso installed."""

from collections.abc import Callable
from typing import cast

import pyarrow as pa
from pyspark.sql import Column, functions, types
from pyspark.sql.pandas.functions import arrow_udf

from likeso.errors import LikesoError
from likeso.language.program import Program, Programs
from likeso.tables.arrow_cells import python_cells
from likeso.tables.frames import OnFailure, by_name, check_call, outputs_for


def column_function(
    program: Program | Programs, *, on_failure: OnFailure = "null"
) -> Callable[..., Column]:
    """A function from columns, or their names, to a column of the program's outputs.

    Called with nothing, it takes the columns named as the program's parameters. Several
    outputs are the fields of a struct. `on_failure` is as in `likeso.apply`.
    """
    check_call(program, on_failure)
    several, text = isinstance(program, Programs), types.StringType()
    struct = types.StructType([types.StructField(name, text) for name in by_name(program)])

    def batch(rows: pa.Array) -> pa.Array:  # type: ignore[type-arg]
        columns = [python_cells(field) for field in cast(pa.StructArray, rows).flatten()]
        outputs = outputs_for(program, columns, on_failure)
        arrays = [pa.array(cells, pa.string()) for cells in outputs.values()]
        return pa.StructArray.from_arrays(arrays, list(outputs)) if several else arrays[0]

    # PySpark's stubs lack the form that it recommends, in which the hints above tell the kind.
    udf: Callable[[Column], Column] = arrow_udf(batch, struct if several else text)  # type: ignore[call-overload]

    def function(*columns: Column | str) -> Column:
        given = columns or ["`" + name.replace("`", "``") + "`" for name in program.parameters]
        if len(given) != len(program.parameters):
            raise LikesoError(f"The program needs a column for each of {program.parameters}.")
        fields = (functions.col(each) if isinstance(each, str) else each for each in given)
        return udf(functions.struct(*(field.alias(f"_{i}") for i, field in enumerate(fields))))

    return function
