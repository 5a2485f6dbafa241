"""Registers the grid's requests. Their code loads with the first, so the server starts sooner."""

from typing import Any

from likeso_server.server import Server

OPEN_GRID = "likeso.grid"
"""The command of a lens. It is the client's own, and takes a document's URI and a transform."""
_READING = "table", "grid", "rows", "trace", "more"
_WRITING = "setExamples", "addColumn", "choose", "writePrograms", "apply"


def register(server: Server) -> None:
    for name in _READING + _WRITING:
        _add(server, name)


def _add(server: Server, name: str) -> None:
    @server.feature(f"likeso/{name}")
    async def handle(given: Any) -> object:
        from likeso_server.grid.requests import answer

        return await answer(server, name, given)
