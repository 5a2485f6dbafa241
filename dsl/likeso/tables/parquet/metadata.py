"""The schemas that writers keep in a file's metadata, and trust over the file's own."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import pyarrow as pa

from likeso.tables.errors import TableError

Fields: TypeAlias = Mapping[int, Any]
"""The Arrow field of each column that is new or becomes text, by the column's index."""


def changed_metadata(metadata: Mapping[bytes, bytes], fields: Fields) -> dict[bytes, bytes | None]:
    """The entries that must change for their readers to see these columns. `None` drops one."""
    if not fields:
        return {}
    return {key: _SCHEMAS[key](value, fields) for key, value in metadata.items() if key in _SCHEMAS}


def _arrow(stored: bytes, fields: Fields) -> bytes:
    schema = pa.ipc.read_schema(pa.py_buffer(b64decode(stored)))
    for index, field in fields.items():
        schema = schema.set(index, field) if index < len(schema) else schema.append(field)
    inner = dict(schema.metadata or {})
    inner.update((key, value) for key, value in changed_metadata(inner, fields).items() if value)
    return b64encode(schema.with_metadata(inner).serialize().to_pybytes())


def _spark(stored: bytes, fields: Fields) -> bytes:
    schema = json.loads(stored)
    columns = {column["name"]: column for column in schema["fields"]}
    for field in fields.values():
        column = columns.setdefault(field.name, {"name": field.name, "metadata": {}})
        column.update(type="string", nullable=True)
        column["metadata"].pop("__CHAR_VARCHAR_TYPE_STRING", None)  # It holds the old length.
    return json.dumps({**schema, "fields": list(columns.values())}).encode()


def _pandas(stored: bytes, fields: Fields) -> bytes:
    """A column that pandas has no entry for is read by its Arrow type."""
    schema = json.loads(stored)
    columns = {column.get("field_name", column["name"]): column for column in schema["columns"]}
    labels = [level["pandas_type"] for level in schema.get("column_indexes", [])]
    for field in fields.values():
        if field.name in columns:
            columns[field.name].update(pandas_type="unicode", numpy_type="object", metadata=None)
        elif len(labels) > 1 or not set(labels) <= {"unicode", "mixed", "mixed-integer"}:
            raise TableError(
                f"pandas could not read a column {field.name!r} beside this file's, whose labels "
                "are not plain text. Give them text names, or write CSV."
            )
    return json.dumps(schema).encode()


def _dropped(stored: bytes, fields: Fields) -> None:
    """Without it, the reader goes by the file's own schema."""


_SCHEMAS: dict[bytes, Callable[[bytes, Fields], bytes | None]] = {
    b"ARROW:schema": _arrow,
    b"org.apache.spark.sql.parquet.row.metadata": _spark,
    b"pandas": _pandas,
    b"parquet.avro.schema": _dropped,
    b"avro.schema": _dropped,
}
