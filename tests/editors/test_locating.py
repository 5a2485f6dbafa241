"""Where the extension looks for the server, on each platform."""

import json

import pytest
from tests.editors import tools

POSIX = {"platform": "linux", "home": "/home/a", "path": "/bin::.:bin", "trustedFolders": ["/w"]}
WINDOWS = {
    "platform": "win32",
    "home": r"C:\Users\a",
    "path": r'"C:\My Tools";.',
    "trustedFolders": [r"D:\w"],
}


@pytest.fixture(scope="module")
def candidates(need, tmp_path_factory):
    module = tmp_path_factory.mktemp("locate") / "locate.js"
    build = "exec", "--", "esbuild", "src/locate.ts", "--format=cjs", f"--outfile={module}"
    need(tools.vsix, lambda: tools.npm(*build))

    def call(around, setting=""):
        arguments = json.dumps(around | {"serverPath": setting})
        script = f"JSON.stringify(require({json.dumps(str(module))}).candidates({arguments}))"
        return json.loads(tools.run(tools.node(), "--print", script))

    return call


def test_the_workspace_comes_before_path(candidates):
    folders = ["/w/.venv/bin", "/w/venv/bin", "/bin"]
    assert candidates(POSIX) == [f"{folder}/likeso-lsp" for folder in folders]


def test_nothing_is_taken_from_a_workspace_that_is_not_trusted(candidates):
    untrusted = POSIX | {"trustedFolders": []}
    assert candidates(untrusted) == ["/bin/likeso-lsp"]
    assert candidates(untrusted, ".venv/bin/likeso-lsp") == []


def test_windows_has_its_own_layout(candidates):
    folders = [r"D:\w\.venv\Scripts", r"D:\w\venv\Scripts", r"C:\My Tools"]
    assert candidates(WINDOWS) == [rf"{folder}\likeso-lsp.exe" for folder in folders]


@pytest.mark.parametrize(
    ("around", "setting", "server"),
    [
        (POSIX, "/opt/likeso-lsp", "/opt/likeso-lsp"),
        (POSIX, "~/bin/likeso-lsp", "/home/a/bin/likeso-lsp"),
        (POSIX, "env/likeso-lsp", "/w/env/likeso-lsp"),
        (POSIX, "${workspaceFolder}/env/likeso-lsp", "/w/env/likeso-lsp"),
        (POSIX, "likeso-lsp", "/bin/likeso-lsp"),
        (WINDOWS, r'"E:\a b\likeso-lsp.exe"', r"E:\a b\likeso-lsp.exe"),
        (WINDOWS, r"~\likeso-lsp", r"C:\Users\a\likeso-lsp.exe"),
    ],
)
def test_the_setting_names_one_installation(candidates, around, setting, server):
    assert candidates(around, setting) == [server]
