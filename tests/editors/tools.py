"""Finds or installs the editors, and packages the extension. Needs only the standard library.

`python -m tests.editors.tools` does all of it ahead of the tests.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors" / "vscode"
TOOLS = ROOT / ".tools"
IN_CI = os.environ.get("CI", "").lower() == "true"


class Missing(Exception):
    """A program that is not on PATH and cannot be installed."""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def path_with(folder):
    """The environment, with a folder first on PATH."""
    return {**os.environ, "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def _find(name, package, least):
    """The program from PATH if it is new enough, or else from a conda environment of its own."""
    if found := shutil.which(name):
        version = re.search(r"(?m)^\D*(\d+)\.(\d+)\.", run(found, "--version"))
        if version and tuple(map(int, version.groups())) >= least:
            return Path(found)
    prefix, wanted = TOOLS / package, ".".join(map(str, least))
    finished = prefix / ".installed"
    if not finished.exists():
        if not shutil.which("micromamba"):
            raise Missing(f"needs {name} {wanted} or later on PATH, or micromamba to install it")
        shutil.rmtree(prefix, ignore_errors=True)
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", "--prefix", prefix, *channel, f"{package}>={wanted}")
        finished.touch()
    return prefix / "bin" / name


def nvim():
    return _find("nvim", "nvim", (0, 12))


def code_server():
    """Run it with its own folder first on PATH: under an older Node, no extension starts."""
    return _find("code-server", "code-server", (4, 100))


def node():
    return _find("node", "nodejs", (20, 19))


def chromium():
    for name in "chromium", "chromium-browser", "google-chrome":
        if found := shutil.which(name):
            return Path(found)
    raise Missing("needs chromium on PATH: apt-get install chromium")


def npm(*arguments):
    """Runs npm in the extension's folder."""
    environment = path_with(node().parent)
    if not (found := shutil.which("npm", path=environment["PATH"])):
        raise Missing("needs npm on PATH")
    return run(found, *arguments, cwd=EXTENSION, env=environment)


def vsix():
    """The packaged extension. It is packaged again if a source is newer."""
    package = EXTENSION / "likeso.vsix"
    patterns = "*.json", "*.md", "src/**/*", "webview/*", "syntaxes/*"
    newest = max(path.stat().st_mtime for each in patterns for path in EXTENSION.glob(each))
    installed = (EXTENSION / "node_modules").exists()
    if not (installed and package.exists()) or package.stat().st_mtime < newest:
        npm("run", "package")
    return package


def check_types():
    vsix()
    npm("run", "check")


def _prepare(names):
    for name in names:
        try:
            globals()[name]()
        except Missing as missing:
            if IN_CI:
                sys.exit(f"{name}: {missing}")
            print(f"{name} is skipped: {missing}", file=sys.stderr)
        except RuntimeError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    _prepare(sys.argv[1:] or ["nvim", "code_server", "vsix", "chromium"])
