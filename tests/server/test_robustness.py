import random
import signal
import subprocess
import sys
import time

import psutil
import pytest
from benchmarks.lsp import PUBLISH, SERVER, Client
from benchmarks.server import edit, settle, transform

SOUND = transform("?")
# It would take hours, and has no regex that would stop by itself.
# No one loop or regex in it is slow, so only the server can stop it.
ENDLESS = (
    '@example "a" -> ""\ntransform f(x) = let long = pad_left(x, 500000, "b") in\n'
    f'  join([{"remove(long, character) + " * 900}"" for c in [x]], "")\n'
)
METHODS = [
    "hover", "codeAction", "completion", "signatureHelp", "prepareRename", "codeLens", "inlayHint",
    "documentSymbol", "semanticTokens/full", "formatting",
]  # fmt: skip


def until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_every_request_is_answered():
    def error(method, params=None):
        return client.reply(client.ask(method, params))["error"]["code"]

    with Client() as client:
        place = {"textDocument": {"uri": "file:///no"}, "position": {"line": 0, "character": 0}}
        assert error("textDocument/hover", place) == -32002
        client.write("file:///no", SOUND)
        client.initialize()
        assert client.request("textDocument/hover", place) is None
        assert error("textDocument/hover", {"position": "here"}) == -32602
        assert error("textDocument/hover") == -32602
        assert error("no/such", {}) == error("textDocument/definition", place) == -32601
        for command, arguments in ("no", []), ("likeso.more", [1]), ("likeso.apply", None):
            assert error("workspace/executeCommand", {"command": command, "arguments": arguments})
        client.send(method="textDocument/didChange", params=[])
        assert error("initialize", {"capabilities": {}}) == -32600
        unreadable = {b"{{{": -32700, b'"\xff"': -32700, b"[" * 99_999: -32700, b"[]": -32600}
        for body, code in {**unreadable, b'{"jsonrpc": "2.0"}': -32600}.items():
            client.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            client.process.stdin.flush()
            reply = client.wait(lambda message: "error" in message)
            assert (reply["id"], reply["error"]["code"]) == (None, code)
        assert client.request("shutdown") is None
        assert error("textDocument/hover", place) == -32600
        client.send(method="exit")
        assert client.process.wait(60) == 0


def test_the_command_line_and_a_lean_process():
    assert subprocess.check_output([*SERVER, "--stdio", "--version"]).startswith(b"likeso-lsp ")
    heavy = "{'numpy', 'onnxruntime', 'polars', 'pyarrow', 'torch'}"
    check = f"import sys, likeso_server.app; sys.exit(len({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize("ending", ["exit", "eof", "SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_server(ending, fresh):
    editor = fresh().write(SOUND)
    editor.diagnostics()
    editor.write(ENDLESS).ask("hover")
    workers, server = editor.workers(), editor.client.process
    if ending == "exit":
        editor.client.send(method="exit")
    elif ending == "eof":
        server.stdin.close()
    else:
        server.send_signal(getattr(signal, ending))
    assert server.wait(60) != 0
    until(lambda: workers and all(map(is_gone, workers)))


def test_a_worker_that_dies_or_hangs_is_replaced(fresh):
    editor = fresh("from likeso.workers import worker; worker.SILENCE_SECONDS = 4").write(SOUND)
    for harm in psutil.Process.kill, psutil.Process.suspend:
        editor.diagnostics()
        workers = editor.workers()
        for worker in workers:
            harm(worker)
        assert "similar-length" in editor.write(transform("?")).codes()
        until(lambda workers=workers: all(map(is_gone, workers)))


def test_endless_work_blocks_nothing_and_ends_when_it_is_stale(fresh):
    editor = fresh().write(SOUND)
    editor.diagnostics()
    [worker], client = editor.workers(), editor.client
    editor.write(ENDLESS)
    waiting, cancelled = (
        client.ask("textDocument/codeAction", editor.params("transform")) for _ in range(2)
    )
    client.send(method="$/cancelRequest", params={"id": cancelled})
    assert client.reply(cancelled)["error"]["code"] == -32800
    assert "learning…" in editor.ask("hover", "transform")["contents"]["value"]
    assert editor.told("$/progress")["params"]["value"]["kind"] in ("begin", "report")
    client.write("file:///other.likeso", transform("?"))
    client.published("file:///other.likeso", "similar-length")
    editor.write(SOUND)
    assert client.reply(waiting)["result"] == []
    until(lambda: is_gone(worker))
    client.wait(lambda m: m.get("params", {}).get("value") == {"kind": "end"})


def test_work_past_its_time_is_stopped(fresh):
    editor = fresh("from likeso_server import scheduler; scheduler.JOB_SECONDS = 2")
    assert editor.write(ENDLESS).codes() == {"search-stopped", "possible-ambiguity"}


def test_a_runaway_regex_is_a_diagnostic(editor):
    editor.write(f'@example "{"a" * 60}!" -> "a"\ntransform f(x) = match(x, /(a|aa)+$/, 0)')
    assert editor.client.published(editor.uri)["params"]["diagnostics"] == []
    editor.client.published(editor.uri, "runaway-regex")


def test_stale_diagnostics_never_show(editor):
    for _ in range(30):
        editor.write(transform("?"))
    editor.write('@example "a" -> "a"\ntransform f(x) = y')
    editor.client.published(editor.uri, "unknown-name")
    editor.client.unread.clear()
    editor.client.write("file:///later.likeso", transform("?"))
    editor.client.published("file:///later.likeso", "similar-length")
    published = [m["params"] for m in editor.client.unread if m.get("method") == PUBLISH]
    assert editor.uri not in [each["uri"] for each in published]


def test_fuzzed_edits_keep_both_texts_alike_and_every_request_answered(either):
    dice, client = random.Random(0), either.client
    scraps = [
        "",
        "😀",
        "é",
        "\r\n",
        "\n\n",
        "\f",
        "\u2028",
        '"',
        "(",
        "`",
        "#",
        "@input ",
        "?",
        " ",
    ]
    for step in range(150):
        if step % 15 == 0:
            either.write((transform("?") + transform()).replace("\n", "\r\n").replace("O", "😀"))
        edges = [n for n in range(len(either.text) + 1) if either.text[n - 1 : n + 1] != "\r\n"]
        first = dice.randrange(len(edges))
        start, end = edges[first], edges[min(first + dice.choice([0, 1, 5]), len(edges) - 1)]
        where, scrap = (
            {"start": either.position(start), "end": either.position(end)},
            dice.choice(scraps),
        )
        either.text = either.text[:start] + scrap + either.text[end:]
        client.versions[either.uri] += 1
        document = {"uri": either.uri, "version": client.versions[either.uri]}
        params = {"textDocument": document, "contentChanges": [{"range": where, "text": scrap}]}
        client.send(method="textDocument/didChange", params=params)
        for each in client.published(either.uri)["params"]["diagnostics"]:
            either.under(each)
        place = {"line": dice.randrange(10), "character": dice.randrange(60)}
        either.ask(
            dice.choice(METHODS),
            position=place,
            range={"start": place, "end": place},
            options={"tabSize": 4, "insertSpaces": True},
        )
        if step % 5 == 0:
            tokens = either.ask("semanticTokens/full")
            assert either.write(either.text).ask("semanticTokens/full") == tokens


def test_memory_is_flat(clients):
    client, uri = clients["utf-8"], "file:///memory.likeso"

    def after(edits):
        for done in range(edits):
            edit(client, transform(), uri=uri)
            if done % 50 == 0:
                settle(client, uri)
        return psutil.Process(client.process.pid).memory_info().rss

    warm = after(400)
    assert after(1200) - warm < 1_000_000
