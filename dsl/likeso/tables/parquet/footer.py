"""A Parquet file's footer: a Thrift structure that gives the schema and where each column lies.

It is read without Parquet's own definitions, so that fields of later versions are kept too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from io import SEEK_END
from typing import Any, BinaryIO

from thrift.protocol.TCompactProtocol import TCompactProtocol
from thrift.Thrift import TType
from thrift.transport.TTransport import TMemoryBuffer

MAGIC = b"PAR1"
_LENGTH_BYTES = 4
# Field numbers from parquet.thrift: of FileMetaData, and of SchemaElement.
SCHEMA = 2
_TYPE_LENGTH, _NAME, _LOGICAL_TYPE = 2, 4, 10
_SCALARS = {
    TType.BOOL: "Bool",
    TType.BYTE: "Byte",
    TType.I16: "I16",
    TType.I32: "I32",
    TType.I64: "I64",
    TType.DOUBLE: "Double",
    TType.STRING: "Binary",
}


@dataclass
class Struct:
    """Values by their field's number, and the Thrift type of each."""

    values: dict[int, Any]
    types: dict[int, int]

    def __getitem__(self, number: int) -> Any:
        return self.values[number]

    def get(self, number: int) -> Any:
        return self.values.get(number)

    def replaced(self, changes: dict[int, Any]) -> "Struct":
        """With other values for fields that it has. `None` takes a field out."""
        values = {number: changes.get(number, old) for number, old in self.values.items()}
        return Struct({n: value for n, value in values.items() if value is not None}, self.types)

    def copy_field(self, number: int, source: "Struct") -> None:
        if number in source.values:
            self.values[number], self.types[number] = source[number], source.types[number]


class _List(list[Any]):
    """A list that was read. One that was made here holds structures."""

    item_type: int


def read_footer(file: BinaryIO) -> Struct:
    end = file.seek(-_LENGTH_BYTES - len(MAGIC), SEEK_END)
    length = int.from_bytes(file.read(_LENGTH_BYTES), "little")
    file.seek(end - length)
    footer: Struct = _read(TCompactProtocol(TMemoryBuffer(file.read(length))), TType.STRUCT)
    return footer


def write_footer(out: BinaryIO, footer: Struct) -> None:
    buffer = TMemoryBuffer()
    _write(TCompactProtocol(buffer), TType.STRUCT, footer)
    content = buffer.getvalue()
    out.write(content + len(content).to_bytes(_LENGTH_BYTES, "little") + MAGIC)


def bare_128_bit_columns(footer: Struct) -> list[str]:
    """The names of those that are 16 bytes wide, and do not say what the bytes mean."""
    return [
        element[_NAME].decode()
        for element in footer[SCHEMA]
        if element.get(_TYPE_LENGTH) == 128 // 8 and not element.get(_LOGICAL_TYPE)
    ]


def _read(protocol: Any, kind: int) -> Any:
    if kind == TType.STRUCT:
        struct = Struct({}, {})
        protocol.readStructBegin()
        while (field := protocol.readFieldBegin())[1] != TType.STOP:
            _, kind, number = field
            struct.values[number], struct.types[number] = _read(protocol, kind), kind
            protocol.readFieldEnd()
        protocol.readStructEnd()
        return struct
    if kind == TType.LIST:
        items = _List()
        items.item_type, size = protocol.readListBegin()
        items.extend(_read(protocol, items.item_type) for _ in range(size))
        protocol.readListEnd()
        return items
    return getattr(protocol, "read" + _SCALARS[kind])()


def _write(protocol: Any, kind: int, value: Any) -> None:
    if kind == TType.STRUCT:
        protocol.writeStructBegin("")
        for number in sorted(value.values):
            protocol.writeFieldBegin("", value.types[number], number)
            _write(protocol, value.types[number], value[number])
            protocol.writeFieldEnd()
        protocol.writeFieldStop()
        protocol.writeStructEnd()
    elif kind == TType.LIST:
        _write_list(protocol, value.item_type if isinstance(value, _List) else TType.STRUCT, value)
    else:
        getattr(protocol, "write" + _SCALARS[kind])(value)


def _write_list(protocol: Any, item_type: int, items: Sequence[Any]) -> None:
    protocol.writeListBegin(item_type, len(items))
    for item in items:
        _write(protocol, item_type, item)
    protocol.writeListEnd()
