"""Start and end, open files, settings and watched tables."""

from typing import Any

from lsprotocol import types

from likeso_server.diagnostics import Translations
from likeso_server.files import OpenFile
from likeso_server.server import DEFAULT_SETTINGS, Server


def register(server: Server) -> None:
    server.feature(types.INITIALIZE)(initialize)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(did_change)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(did_close)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(did_change_configuration)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(did_change_watched_files)


def initialize(ls: Server, params: types.InitializeParams) -> None:
    _configure(ls, params.initialization_options)
    ls.start()


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    if earlier := ls.files.get(params.text_document.uri):
        earlier.close()
    diagnostics = Translations(ls.protocol.diagnostic_as_json)
    ls.changed(OpenFile(params.text_document, ls.encoding, diagnostics))


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if file := ls.files.get(params.text_document.uri):
        file.change(params)
        ls.changed(file)


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if file := ls.files.pop(params.text_document.uri, None):
        file.close()
        ls.publish(file)
        ls.scheduler.wake()


def did_change_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    before = dict(ls.settings)
    _configure(ls, params.settings)
    if ls.settings != before:
        ls.refresh()


def did_change_watched_files(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.reread_tables()


def _configure(ls: Server, given: Any) -> None:
    """A setting that is not named stays as it is, and a bad one goes back to its default."""
    own = given.get("likeso", given) if isinstance(given, dict) else None
    for name, default in DEFAULT_SETTINGS.items():
        if isinstance(own, dict) and name in own:
            is_sound = isinstance(own[name], bool)
            ls.settings[name] = own[name] if is_sound else default
            if not is_sound:
                message = f"The setting likeso.{name} must be true or false. Its default is used."
                ls.say(message, types.MessageType.Warning)
