"""A small, blocking LSP client over a real subprocess, for the server's benchmark and tests."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from threading import Thread
from time import monotonic, perf_counter
from typing import Any, TypeAlias

Message: TypeAlias = dict[str, Any]

SERVER = (sys.executable, "-c", "import likeso_server; likeso_server.main()")
PUBLISH = "textDocument/publishDiagnostics"
# Far above any wait, even on a loaded machine: only a fault reaches it.
PATIENCE_SECONDS = 90.0


class Client:
    def __init__(self, command: Sequence[str] = SERVER) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread: list[Message] = []
        """What came while something else was awaited. Each has the time of its `arrival`."""
        self._arrived: SimpleQueue[tuple[bytes, float]] = SimpleQueue()
        self._requests = 0
        self.versions: dict[str, int] = {}
        Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        stream = self.process.stdout
        assert stream
        with stream:
            while header := stream.readline():
                while stream.readline().strip():
                    pass
                self._arrived.put((stream.read(int(header.split(b":")[1])), perf_counter()))
        self._arrived.put((b"", perf_counter()))

    def send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, wanted: Callable[[Message], object]) -> Message:
        """The first such message. Requests for progress and refreshes are answered on the way."""
        for index, message in enumerate(self.unread):
            if wanted(message):
                return self.unread.pop(index)
        due = monotonic() + PATIENCE_SECONDS
        while True:
            body, arrival = self._arrived.get(timeout=max(due - monotonic(), 0))
            if not body:
                raise EOFError("the server has ended")
            message = {**json.loads(body), "arrival": arrival}
            if message.get("method", "").endswith(("/refresh", "/create", "Capability")):
                self.send(id=message["id"], result=None)
            if wanted(message):
                return message
            self.unread.append(message)

    def ask(self, method: str, params: Any = None) -> int:
        self._requests += 1
        self.send(id=self._requests, method=method, params=params)
        return self._requests

    def reply(self, request: int) -> Message:
        return self.wait(lambda message: message.get("id") == request and "method" not in message)

    def request(self, method: str, params: Any = None) -> Any:
        reply = self.reply(self.ask(method, params))
        assert "error" not in reply, reply
        return reply["result"]

    def initialize(self, capabilities: Message | None = None, root: str | None = None) -> Any:
        params = {"capabilities": capabilities or {}, "rootUri": root}
        result = self.request("initialize", params)
        self.send(method="initialized", params={})
        return result

    def write(self, uri: str, text: str) -> None:
        """Opens a file with this text, or changes the open one to it."""
        version = self.versions[uri] = self.versions.get(uri, 0) + 1
        document = {"uri": uri, "version": version}
        if version == 1:
            opened = {**document, "languageId": "likeso", "text": text}
            self.send(method="textDocument/didOpen", params={"textDocument": opened})
        else:
            params = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.send(method="textDocument/didChange", params=params)

    def published(self, uri: str, code: str | None = None) -> Message:
        """The first diagnostics of the latest text, or the first with a code."""

        def is_wanted(message: Message) -> bool:
            params = message["params"] if message.get("method") == PUBLISH else {}
            if (params.get("uri"), params.get("version")) != (uri, self.versions[uri]):
                return False
            return code is None or any(each["code"] == code for each in params["diagnostics"])

        return self.wait(is_wanted)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        assert self.process.stdin
        try:
            self.process.stdin.close()
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
