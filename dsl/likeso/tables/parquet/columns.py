"""A Parquet column's cells, where Arrow's type alone would misread them, and its new cells."""

import json
import struct
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from likeso.tables.arrow_cells import python_cells
from likeso.tables.cells import as_text
from likeso.tables.errors import TableError
from likeso.tables.table import KEEP

_EXTENSION, _EXTENSION_DETAILS = b"ARROW:extension:name", b"ARROW:extension:metadata"
# Newer versions of Polars add a digit.
_POLARS_ENUM = b"_PL_ENUM_VALUES"
TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view())


def read_cells(array: Any, field: Any, stored_as: str) -> list[Any]:
    """`stored_as` is the column's logical type in Parquet."""
    if stored_as == "Interval":
        return [cell and _interval(cell) for cell in array.to_pylist()]
    if _extension(field) == "pandas.period":
        return _periods(array, field)
    return python_cells(array)


def _extension(field: Any) -> str:
    """The name of a type that some library defines. Arrow knows it once that library is loaded."""
    name: str = getattr(field.type, "extension_name", "")
    return name or (field.metadata or {}).get(_EXTENSION, b"").decode()


def _interval(stored: bytes) -> timedelta | str:
    months, days, milliseconds = struct.unpack("<III", stored)
    duration = timedelta(days, milliseconds=milliseconds)
    return f"{months} months {as_text(duration)}" if months else duration


def _periods(array: Any, field: Any) -> list[str | None]:
    try:
        import pandas
    except ImportError:
        message = f"The column {field.name!r} holds periods of pandas. Install pandas to read it."
        raise TableError(message) from None
    unit = getattr(field.type, "freq", "") or json.loads(field.metadata[_EXTENSION_DETAILS])["freq"]
    counts = getattr(array, "storage", array).to_pylist()
    return [None if n is None else str(pandas.Period(ordinal=n, freq=unit)) for n in counts]


def strings(cells: Sequence[Any]) -> Any:
    try:
        return pa.array(list(map(as_text, cells)), pa.string())
    except UnicodeEncodeError:
        raise TableError("A cell holds half of a character, which Parquet cannot store.") from None


def refilled(old: Any, cells: Sequence[Any], field: Any) -> Any:
    """A column with new cells where they are not `KEEP`. It keeps its type."""
    kept = pa.array([cell is KEEP for cell in cells], pa.bool_())
    new = [None if cell is KEEP else cell for cell in cells]
    try:
        if _extension(field) not in ("", "arrow.json"):
            raise pa.ArrowNotImplementedError
        plain = _plain_type(field.type)
        # Arrow reads every other type from its text, and exactly or not at all.
        timed = pa.types.is_time(plain) or pa.types.is_duration(plain)
        given = (pa.array(new) if timed else strings(new)).cast(plain)
        values = pc.if_else(kept, old.cast(plain), given)
        if pa.types.is_dictionary(field.type):
            return _categories(values, old.dictionary, field)
        return values.cast(field.type)
    except (pa.ArrowException, OverflowError):
        kind = _extension(field) or field.type
        raise unfit(field.name, f"an output does not fit its type, {kind}") from None


def unfit(name: str, cause: str) -> TableError:
    return TableError(
        f"The column {name!r} cannot be filled: {cause}. Make it a column of text, or write CSV."
    )


def _plain_type(kind: Any) -> Any:
    if pa.types.is_dictionary(kind):
        return kind.value_type
    return pa.large_string() if kind in TEXT_TYPES else getattr(kind, "storage_type", kind)


def _categories(values: Any, known: Any, field: Any) -> Any:
    """The old categories stay, in their order. Ordered ones have no place for another."""
    categories = dict.fromkeys(known.to_pylist())
    enum = _polars_enum(field)
    found = dict.fromkeys(values.drop_null().unique().to_pylist())
    if (enum or field.type.ordered) and not found.keys() <= set(enum or categories):
        raise unfit(field.name, "an output is not among its ordered categories")
    dictionary = pa.array(list(categories | found), known.type)
    indices = pc.index_in(values, dictionary).cast(field.type.index_type)
    return pa.DictionaryArray.from_arrays(indices, dictionary, ordered=field.type.ordered)


def _polars_enum(field: Any) -> list[str]:
    """Polars lists an Enum's values, used or not, each after its length: `3;ann3;bob`."""
    lists = (value for key, value in (field.metadata or {}).items() if key.startswith(_POLARS_ENUM))
    rest, values = next(lists, b""), []
    while rest:
        length, _, rest = rest.partition(b";")
        values.append(rest[: int(length)].decode())
        rest = rest[int(length) :]
    return values
