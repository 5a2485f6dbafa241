import re
from contextlib import ExitStack

import psutil
import pytest
from benchmarks.lsp import SERVER, Client

LITERALS = {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}
CAPABLE = {
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True},
        "codeLens": {"refreshSupport": True},
        "didChangeWatchedFiles": {"dynamicRegistration": True},
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "textDocument": {
        **LITERALS,
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "hover": {"contentFormat": ["markdown"]},
        "publishDiagnostics": {"relatedInformation": True},
    },
}


class Editor:
    """One file as an editor holds it, with position arithmetic of its own."""

    def __init__(self, client, path, encoding):
        self.client, self.path, self.uri, self.text = client, path, path.as_uri(), ""
        self.codec, self.size = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}[encoding]
        self.document = {"textDocument": {"uri": self.uri}}

    def write(self, text):
        self.text = text
        self.client.write(self.uri, text)
        return self

    def position(self, offset):
        lines = re.split(r"\r\n?|\n", self.text[:offset])
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(self.codec)) // self.size}

    def offset(self, position):
        start = [0, *(m.end() for m in re.finditer(r"\r\n?|\n", self.text))][position["line"]]
        before = self.text[start:].encode(self.codec)[: position["character"] * self.size]
        return start + len(before.decode(self.codec))

    def under(self, item):
        return self.text[self.offset(item["range"]["start"]) : self.offset(item["range"]["end"])]

    def params(self, at, **more):
        """For any request at the last place where a text stands."""
        place = self.position(self.text.rindex(at))
        where = {"position": place, "range": {"start": place, "end": place}}
        return {**self.document, **where, "context": {"diagnostics": [], "triggerKind": 1}, **more}

    def ask(self, method, at="", **more):
        params = self.params(at, **more)
        if method == "signatureHelp":
            del params["context"]
        return self.client.request(f"textDocument/{method}", params)

    def actions(self, at, start=""):
        return [each for each in self.ask("codeAction", at) if each["title"].startswith(start)]

    def diagnostics(self):
        """The final ones of a file with one transform: they go out before its code actions do."""
        self.ask("codeAction", "transform")
        found = [self.client.published(self.uri)]
        found += (m for m in self.client.unread if m.get("params", {}).get("uri") == self.uri)
        latest = [m for m in found if m["params"].get("version") == self.client.versions[self.uri]]
        self.client.unread[:] = latest[-1:]
        return latest[-1]["params"]["diagnostics"]

    def codes(self):
        return {each["code"] for each in self.diagnostics()}

    def apply(self, edit):
        if "documentChanges" in edit:
            [change] = edit["documentChanges"]
            assert change["textDocument"]["version"] == self.client.versions[self.uri]
        edits = change["edits"] if "documentChanges" in edit else edit["changes"][self.uri]
        text = self.text
        for each in reversed(edits):
            start, end = (self.offset(each["range"][edge]) for edge in ("start", "end"))
            text = text[:start] + each["newText"] + text[end:]
        return self.write(text)

    def run(self, item):
        command = {key: item["command"][key] for key in ("command", "arguments")}
        return self.client.request("workspace/executeCommand", command)

    def told(self, method):
        return self.client.wait(lambda message: message.get("method") == method)

    def workers(self):
        return psutil.Process(self.client.process.pid).children()


@pytest.fixture(scope="session")
def clients():
    """A capable client in UTF-16, and one that has little but UTF-8."""
    with Client() as rich, Client() as plain:
        rich.initialize(CAPABLE)
        result = plain.initialize(
            {"general": {"positionEncodings": ["utf-8"]}, "textDocument": LITERALS}
        )
        assert result["capabilities"]["positionEncoding"] == "utf-8"
        yield {"utf-16": rich, "utf-8": plain}


def opened(client, folder, encoding):
    client.unread.clear()
    yield (editor := Editor(client, folder / "é a.likeso", encoding))
    client.send(method="textDocument/didClose", params=editor.document)


@pytest.fixture
def editor(clients, tmp_path):
    yield from opened(clients["utf-16"], tmp_path, "utf-16")


@pytest.fixture(params=["utf-8", "utf-16"])
def either(request, clients, tmp_path):
    yield from opened(clients[request.param], tmp_path, request.param)


@pytest.fixture
def fresh(tmp_path):
    """An editor with a server of its own, after some lines of Python that shorten its limits."""
    with ExitStack() as stack:

        def start(prelude="pass", capabilities=CAPABLE):
            client = stack.enter_context(Client((*SERVER[:-1], f"{prelude}\n{SERVER[-1]}")))
            client.initialize(capabilities, root=tmp_path.as_uri())
            return Editor(client, tmp_path / "a.likeso", "utf-16")

        yield start
