"""likeso installs outside the checkout, without torch, and both of its commands run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    run(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_install(source, environment, tmp_path):
    python = environment / "python"
    run(python, "-m", "pip", "uninstall", "--yes", "likeso")
    run(python, "-m", "pip", "install", "--no-compile", source(tmp_path))
    assert "torch" not in run(python, "-m", "pip", "freeze")

    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    assert "format_date(" in run(environment / "likeso", "learn", "first.likeso", cwd=tmp_path)
    assert "order_id" in run(
        environment / "likeso", "run", "orders.likeso", "orders.csv", cwd=tmp_path
    )

    messages = [
        '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}',
        '{"jsonrpc": "2.0", "id": 2, "method": "shutdown"}',
        '{"jsonrpc": "2.0", "method": "exit"}',
    ]
    framed = "".join(f"Content-Length: {len(each)}\r\n\r\n{each}" for each in messages).encode()
    server = subprocess.run(
        [environment / "likeso-lsp"], input=framed, capture_output=True, cwd=tmp_path, timeout=120
    )
    assert b"codeActionProvider" in server.stdout


@pytest.mark.parametrize("arguments", [["--help"], ["fmt", "--check", "examples/orders.likeso"]])
def test_light_commands_load_no_network_and_no_table_library(arguments):
    script = f"""
import sys
from likeso.cli import main
sys.argv[1:] = {arguments}
try:
    main()
finally:
    print("loaded:", sorted({{"numpy", "onnxruntime", "polars", "torch"}} & set(sys.modules)))
"""
    assert run(sys.executable, "-c", script, cwd=ROOT).endswith("loaded: []\n")
