"""A file that is open in the editor."""

import asyncio
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import urlsplit

from lsprotocol import types
from pygls.uris import to_fs_path

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.assists.edits import Edit, applied
from likeso_server.diagnostics import Translations
from likeso_server.positions import Positions


def local_path(uri: str) -> Path | None:
    """`file://localhost/a` is `file:///a`. Only Windows can name a file on another host."""
    try:
        parts = urlsplit(uri)
    except ValueError:
        return None
    host = "" if parts.netloc.lower() == "localhost" else parts.netloc
    if parts.scheme != "file" or (host and sys.platform != "win32"):
        return None
    path = to_fs_path(parts._replace(netloc=host).geturl())
    return Path(path) if path else None


def text_edits(positions: Positions, edits: Iterable[Edit]) -> list[types.TextEdit]:
    return [types.TextEdit(positions.range(span), text) for span, text in edits]


class OpenFile:
    def __init__(
        self, item: types.TextDocumentItem, encoding: str, diagnostics: Translations
    ) -> None:
        self.uri, self.version = item.uri, item.version
        path = local_path(item.uri)
        self.analysis = AnalysedFile(item.text, path and path.parent)
        self.positions = Positions(item.text, encoding)
        self.diagnostics = diagnostics
        self.is_closed = False
        self.needs_refresh = False
        """The client's lenses and hints are behind, and no edit will make it ask again."""
        self._changed = asyncio.Event()

    @property
    def text(self) -> str:
        return self.positions.lines.text

    @property
    def is_finished(self) -> bool:
        return not (self.analysis.pending() or self.analysis.checking())

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        """The server asks for whole texts, and takes ranges from a client that sends them."""
        for change in params.content_changes:
            text = change.text
            if isinstance(change, types.TextDocumentContentChangePartial):
                text = applied(self.text, [Edit(self.positions.span(change.range), text)])
            self.positions = Positions(text, self.positions.encoding)
        self.version = params.text_document.version
        self.analysis.edit(self.text)
        self.wake()

    def close(self) -> None:
        self.is_closed = True
        self.wake()

    def wake(self) -> None:
        """Lets the requests that wait for this file look again."""
        self._changed.set()
        self._changed.clear()

    async def until(self, condition: Callable[[], object]) -> None:
        while not (self.is_closed or condition()):
            await self._changed.wait()

    def text_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return text_edits(self.positions, edits)
