"""The cells of an Arrow column, as Python's values."""

from typing import Any

import pyarrow as pa

from likeso.tables.cells import short_float

# DuckDB and PostgreSQL store an endless date or moment as the largest number that fits.
_ENDLESS = {
    2**31 - 1: "infinity",
    2**63 - 1: "infinity",
    1 - 2**31: "-infinity",
    1 - 2**63: "-infinity",
}


def python_cells(array: Any) -> list[Any]:
    if pa.types.is_dictionary(array.type):
        array = array.cast(array.type.value_type)
    if pa.types.is_float16(array.type) or pa.types.is_float32(array.type):
        return list(map(short_float, array.to_numpy(zero_copy_only=False)))
    if getattr(array.type, "unit", "") == "ns":  # Python's times end at microseconds.
        if pa.types.is_timestamp(array.type):
            array = array.cast(pa.timestamp("us", array.type.tz), safe=False)
        else:
            shorter = pa.time64("us") if pa.types.is_time(array.type) else pa.duration("us")
            array = array.cast(shorter, safe=False)
    try:
        return list(array.to_pylist())
    except OverflowError:
        return [_ENDLESS.get(getattr(cell, "value", 0)) or cell.as_py() for cell in array]
