"""pygls's protocol, made to answer every request, and its connection to standard input."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from lsprotocol import types
from pygls import exceptions
from pygls.io_ import StdoutWriter, run_async
from pygls.protocol import LanguageServerProtocol

# These give way to the server's own handlers. pygls's documents end lines at form feeds, its
# wrappers keep a future for each notification, and its `exit` loses the status.
_REPLACED = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.EXIT,
)
_CHUNK = 1 << 19


class _Input(asyncio.StreamReader):
    async def readexactly(self, n: int) -> bytes:
        """Lets the last request start first, so that it sees the text that it was sent for."""
        await asyncio.sleep(0)
        return await super().readexactly(n)


def _widen_output() -> None:
    """A large file's diagnostics overflow a usual pipe, and each time the server must wait."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # It is no pipe.
            fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, _CHUNK)


class Protocol(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        for method in _REPLACED:
            del self.fm.builtin_features[method]
        self._input: _Input | None = None
        self._stopped = Event()

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    async def listen(self) -> None:
        """Until standard input ends, or `stop`."""
        self._input = reader = _Input()
        loop = asyncio.get_running_loop()

        def feed(chunk: bytes) -> None:
            if not self._stopped.is_set():
                reader.feed_data(chunk)

        def read() -> None:
            try:
                while chunk := os.read(sys.stdin.fileno(), _CHUNK):
                    loop.call_soon_threadsafe(feed, chunk)
                loop.call_soon_threadsafe(reader.feed_eof)
            except RuntimeError:  # The loop has ended first.
                return

        # A daemon, since a thread of pygls's pool would hold up the exit until more input came.
        Thread(target=read, daemon=True).start()
        _widen_output()
        self.set_writer(StdoutWriter(sys.stdout.buffer))
        await run_async(self._stopped, reader, self)

    def stop(self) -> None:
        self._stopped.set()
        if self._input:
            self._input.feed_eof()

    def publish(self, uri: str, version: int, diagnostics: bytes) -> None:
        """Sends diagnostics that are JSON already."""
        method, end = types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, b"]}}"
        start = (
            f'{{"jsonrpc":"2.0","method":"{method}",'
            f'"params":{{"uri":{json.dumps(uri)},"version":{version},"diagnostics":['
        ).encode()
        header = b"Content-Length: %d\r\n\r\n" % (len(start) + len(diagnostics) + len(end))
        assert self.writer
        self.writer.write(b"".join([header, start, diagnostics, end]))

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except exceptions.JsonRpcException:
            return data

    def handle_message(self, message: Any) -> None:
        if isinstance(message, dict):
            if "id" in message and "method" in message:
                known = str(message["method"]) in types.METHOD_TO_TYPES
                error = (
                    exceptions.JsonRpcInvalidParams if known else exceptions.JsonRpcMethodNotFound
                )
                self._refuse(message["id"], error())
        elif not (hasattr(message, "id") and hasattr(message, "method")):
            super().handle_message(message)
        elif self._shutdown or message.jsonrpc != self.VERSION:
            self._refuse(message.id, exceptions.JsonRpcInvalidRequest())
        elif self._workspace is None and message.method != types.INITIALIZE:
            self._refuse(message.id, exceptions.JsonRpcServerNotInitialized())
        else:
            super().handle_message(message)

    def _refuse(self, request: int | str, error: exceptions.JsonRpcException) -> None:
        self._send_response(request, error=error.to_response_error())
