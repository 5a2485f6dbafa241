"""Registers the grid's requests, for which pygls knows no types."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from cattrs import BaseValidationError, Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from likeso.analysis.wording import sentence
from likeso.errors import LikesoError
from likeso_server.grid import params, reading, writing
from likeso_server.pool import Failed
from likeso_server.server import Server

Params = TypeVar("Params")

OPEN_GRID = "likeso.grid"
"""The command of a lens. It is the client's own, and takes a document's URI and a transform."""
_STOPPED = "The work was stopped: it took too long, or ran out of memory."
_CONVERTER = Converter()
_CONVERTER.register_structure_hook(int | str | None, lambda token, _: token)


def register(server: Server) -> None:
    _add(server, "likeso/table", params.OfTable, reading.table)
    _add(server, "likeso/grid", params.Watch, reading.grid)
    _add(server, "likeso/rows", params.Rows, reading.rows)
    _add(server, "likeso/trace", params.OfCell, reading.trace)
    _add(server, "likeso/more", params.At, reading.more)
    _add(server, "likeso/setExamples", params.SetExamples, writing.set_examples)
    _add(server, "likeso/addColumn", params.AddColumn, writing.add_column)
    _add(server, "likeso/choose", params.Choose, writing.choose)
    _add(server, "likeso/writePrograms", params.At, writing.write_programs)
    _add(server, "likeso/apply", params.Apply, writing.apply)


def _add(
    server: Server,
    method: str,
    kind: type[Params],
    handler: Callable[[Server, Params], Awaitable[object]],
) -> None:
    async def answer(given: Any) -> object:
        try:
            typed = _CONVERTER.structure(_plain(given), kind)
        except (BaseValidationError, TypeError) as error:
            raise JsonRpcInvalidParams from error
        try:
            return await handler(server, typed)
        except (LikesoError, Failed) as error:
            message = sentence(str(error)) if isinstance(error, LikesoError) else _STOPPED
            raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed) from None

    server.feature(method)(answer)


def _plain(value: Any) -> Any:
    """pygls gives the objects of an unknown request as named tuples."""
    if hasattr(value, "_asdict"):
        return {key: _plain(each) for key, each in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list) else value
