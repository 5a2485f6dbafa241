"""The server's state: open files, settings, workers, and what the client can do."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, cast
from uuid import uuid4

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException, JsonRpcParseError
from pygls.lsp.server import LanguageServer

from likeso import __version__
from likeso.analysis.assists.edits import Edit
from likeso.analysis.assists.markup import Markdown, Markup, PlainText
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.run import warm_up
from likeso.analysis.table_files import SUFFIXES
from likeso.language.messages import counted
from likeso_server.files import OpenFile
from likeso_server.grid.state import Grids
from likeso_server.pool import AsyncPool
from likeso_server.protocol import Protocol
from likeso_server.scheduler import MOST_WORKERS, Scheduler
from likeso_server.tasks import Tasks

DEFAULT_SETTINGS = {"inlayHints": True, "codeLens": True}
_TABLES = f"**/*.{{{','.join(SUFFIXES)}}}"
# The first worker starts this late, to leave the processor to the first diagnostics.
_HEAD_START_SECONDS = 0.05
# While more reports are on their way, diagnostics go out no more often than this.
_PUBLISH_SECONDS = 0.2
# Work that ends sooner is not worth a progress bar. Tables are looked at as often.
_TICK_SECONDS = 0.5


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(
            "likeso", __version__, types.TextDocumentSyncKind.Full, protocol_cls=Protocol
        )
        self.files: dict[str, OpenFile] = {}
        self.settings = dict(DEFAULT_SETTINGS)
        self.tasks = Tasks()
        self.pool = AsyncPool(MOST_WORKERS, warm_up)
        self.grids = Grids()
        self.scheduler = Scheduler(self.pool, self.tasks, self.files.values(), self._reported)
        self._due: dict[str, asyncio.TimerHandle] = {}
        self._is_watching = False

    def report_server_error(self, error: Exception, source: Any) -> None:
        """pygls has logged it. Only a message that could not be read still needs its answer."""
        if source is JsonRpcException and isinstance(error, ValueError | RecursionError):
            self.protocol.refuse(None, JsonRpcParseError())

    def start(self) -> None:
        for work in self._schedule(), self._watch_tables(), self._show_progress():
            self.tasks.start(work)

    async def _schedule(self) -> None:
        await asyncio.sleep(_HEAD_START_SECONDS)
        self.pool.grow()
        await self.scheduler.run()

    def close(self) -> None:
        self.pool.close()
        self.grids.close()

    def can(self, capability: str) -> Any:
        return get_capability(self.client_capabilities, capability, False)

    @cached_property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.server_capabilities.position_encoding).value

    def markup(self, capability: str) -> tuple[types.MarkupKind, Markup]:
        """Markdown where the client lists it among the formats of that capability."""
        if types.MarkupKind.Markdown in (self.can(capability) or ()):
            return types.MarkupKind.Markdown, Markdown()
        return types.MarkupKind.PlainText, PlainText()

    def say(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        """Editors find links in these, so the message must hold nothing from a user's file."""
        self.window_show_message(types.ShowMessageParams(kind, message))

    def workspace_edit(self, file: OpenFile, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        own = file.text_edits(sorted(edits, key=lambda edit: edit.span))
        if not self.can("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={file.uri: own})
        document = types.OptionalVersionedTextDocumentIdentifier(file.uri, file.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, own)])

    def changed(self, file: OpenFile) -> None:
        """Publishes what the text shows, and puts the file's jobs first in line."""
        self.files.pop(file.uri, None)
        self.files[file.uri] = file
        self.publish(file)
        self.scheduler.wake()
        if not self._is_watching and any(each.data for each in file.analysis.document.transforms):
            self._is_watching = True
            self._register_watchers()

    def _register_watchers(self) -> None:
        if self.can("workspace.did_change_watched_files.dynamic_registration"):
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            options = {"watchers": [{"globPattern": _TABLES}]}
            self.client_register_capability(
                types.RegistrationParams([types.Registration("tables", method, options)])
            )

    def publish(self, file: OpenFile) -> None:
        if timer := self._due.pop(file.uri, None):
            timer.cancel()
        relates = self.can("text_document.publish_diagnostics.related_information")
        uri = file.uri if relates else None
        found = [] if file.is_closed else file.diagnostics.of(file.analysis, file.positions, uri)
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(
                file.uri, cast(list[types.Diagnostic], found), file.version
            )
        )

    def _reported(self, file: OpenFile) -> None:
        if not file.analysis.pending():
            self._publish_reports(file)
        elif file.uri not in self._due:
            loop = asyncio.get_running_loop()
            self._due[file.uri] = loop.call_later(_PUBLISH_SECONDS, self._publish_reports, file)
        file.wake()

    def _publish_reports(self, file: OpenFile) -> None:
        self.publish(file)
        if file.needs_refresh:
            file.needs_refresh = not file.is_finished
            self.refresh()

    def refresh(self) -> None:
        """Asks the client to fetch lenses and hints again."""
        if self.can("workspace.code_lens.refresh_support"):
            self.workspace_code_lens_refresh(None)
        if self.can("workspace.inlay_hint.refresh_support"):
            self.workspace_inlay_hint_refresh(None)

    def reread_tables(self) -> None:
        for file in list(self.files.values()):
            if file.analysis.reread_data():
                file.needs_refresh = True
                file.wake()
                self.changed(file)

    async def _watch_tables(self) -> None:
        """Not every client watches files, and none does outside its workspace."""
        while True:
            await asyncio.sleep(2 * _TICK_SECONDS)
            self.reread_tables()

    def _unfinished(self) -> list[Job]:
        return self.scheduler.pending() + self.scheduler.checking()

    async def _show_progress(self) -> None:
        earlier = None
        while self.can("window.work_done_progress"):
            await asyncio.sleep(_TICK_SECONDS)
            pending = self._unfinished()
            if earlier in pending:
                with suppress(JsonRpcException):
                    await self._progress()
            earlier = pending[-1] if pending else None

    async def _progress(self) -> None:
        token = str(uuid4())
        await self.window_work_done_progress_create_async(types.WorkDoneProgressCreateParams(token))
        self.progress(types.ProgressParams(token, types.WorkDoneProgressBegin("Learning")))
        while left := len(self._unfinished()):
            doing = "left" if self.scheduler.pending() else "with rows left to check"
            report = types.WorkDoneProgressReport(message=f"{counted(left, 'transform')} {doing}")
            self.progress(types.ProgressParams(token, report))
            await asyncio.sleep(_TICK_SECONDS)
        self.progress(types.ProgressParams(token, types.WorkDoneProgressEnd()))
