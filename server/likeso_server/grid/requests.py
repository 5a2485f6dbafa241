"""Answers the grid's requests, for which pygls knows no types."""

from collections.abc import Awaitable, Callable
from typing import Any

from cattrs import BaseValidationError, Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from likeso.analysis.wording import sentence
from likeso.errors import LikesoError
from likeso_server.grid import params, reading, writing
from likeso_server.pool import Failed
from likeso_server.server import Server

# Each request's parameters and handler, by its name in `features.grid`.
_REQUESTS: dict[str, tuple[type, Callable[[Server, Any], Awaitable[object]]]] = {
    "table": (params.OfTable, reading.table),
    "grid": (params.Watch, reading.grid),
    "rows": (params.Rows, reading.rows),
    "trace": (params.OfCell, reading.trace),
    "more": (params.At, reading.more),
    "setExamples": (params.SetExamples, writing.set_examples),
    "addColumn": (params.AddColumn, writing.add_column),
    "choose": (params.Choose, writing.choose),
    "writePrograms": (params.At, writing.write_programs),
    "apply": (params.Apply, writing.apply),
}
_STOPPED = "The work was stopped: it took too long, or ran out of memory."
_CONVERTER = Converter()
_CONVERTER.register_structure_hook(int | str | None, lambda token, _: token)


async def answer(server: Server, name: str, given: Any) -> object:
    kind, handler = _REQUESTS[name]
    try:
        typed: object = _CONVERTER.structure(_plain(given), kind)
    except (BaseValidationError, TypeError) as error:
        raise JsonRpcInvalidParams from error
    try:
        return await handler(server, typed)
    except (LikesoError, Failed) as error:
        message = sentence(str(error)) if isinstance(error, LikesoError) else _STOPPED
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed) from None


def _plain(value: Any) -> Any:
    """pygls gives the objects of an unknown request as named tuples."""
    if hasattr(value, "_asdict"):
        return {key: _plain(each) for key, each in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list) else value
