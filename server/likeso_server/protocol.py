"""pygls's protocol, made to follow LSP 3.17 where pygls would leave a request unanswered."""

from enum import Enum, auto
from typing import Any, TypeAlias

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol, lsp_method

Json: TypeAlias = dict[str, Any]

# A bad request is handed on under this method, whose handler raises the error to answer with.
_REFUSE = "$/likeso/refuse"


class Stage(Enum):
    NEW = auto()
    RUNNING = auto()
    SHUT_DOWN = auto()


class Protocol(LanguageServerProtocol):
    def __init__(self, server: Any, converter: Converter) -> None:
        super().__init__(server, converter)
        self.stage = Stage.NEW
        # An answer to an unreadable message has the id null, which lsprotocol would leave out.
        usual = converter.get_unstructure_hook(types.ResponseErrorMessage)
        converter.register_unstructure_hook(
            types.ResponseErrorMessage, lambda answer: {"id": None, **usual(answer)}
        )
        # A diagnostic that is sent many times can be converted once, and given in that form.
        self.diagnostic_as_json = as_json = converter.get_unstructure_hook(types.Diagnostic)
        converter.register_unstructure_hook(
            types.Diagnostic, lambda each: each if isinstance(each, dict) else as_json(each)
        )

    def structure_message(self, data: dict[str, Any]) -> Any:
        """A message that does not fit its method stays a dictionary."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            return data

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if not hasattr(message, "jsonrpc"):
            self._handle_malformed(message)
        elif method and hasattr(message, "id"):
            self._handle_well_formed_request(message)
        elif self.stage is Stage.RUNNING or method == types.EXIT:
            super().handle_message(message)

    def _handle_well_formed_request(self, message: Any) -> None:
        is_first = message.method == types.INITIALIZE
        if self.stage is Stage.NEW and not is_first:
            self.refuse(message.id, JsonRpcServerNotInitialized())
        elif (
            self.stage is not (Stage.NEW if is_first else Stage.RUNNING)
            or message.jsonrpc != self.VERSION
            or message.method == _REFUSE
        ):
            self.refuse(message.id, JsonRpcInvalidRequest())
        else:
            self.stage = Stage.RUNNING
            super().handle_message(message)

    def _handle_malformed(self, message: Any) -> None:
        """Notifications and responses get no answer, however they are written."""
        fields = message if isinstance(message, dict) else {}
        request, method = fields.get("id"), fields.get("method")
        if not isinstance(request, int | str):
            request = None
        if fields.get("jsonrpc") != self.VERSION or not isinstance(method, str):
            if not fields.keys() & {"result", "error"}:
                self.refuse(request, JsonRpcInvalidRequest())
        elif "id" in fields:
            is_known = method in types.METHOD_TO_TYPES
            self.refuse(request, JsonRpcInvalidParams() if is_known else JsonRpcMethodNotFound())

    def refuse(self, request: Any, error: JsonRpcException) -> None:
        """`request` is the id to answer, or `None` where none could be read."""
        super().handle_message(JsonRPCRequestMessage(request, _REFUSE, self.VERSION, error))

    @lsp_method(_REFUSE)
    def lsp_refuse(self, error: JsonRpcException) -> None:
        raise error

    @lsp_method(types.SHUTDOWN)
    def lsp_shutdown(self, *_: Any) -> None:  # type: ignore[override]
        """After its own `shutdown`, pygls would not even refuse a request."""
        self.stage = Stage.SHUT_DOWN

    # The server keeps the open files itself. pygls's own copies end lines at form feeds, and its
    # handlers leave a future behind for each edit.

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_OPEN](params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_CLOSE](params)
