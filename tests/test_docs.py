"""Runs each `python` and `console` block of the README and the docs, from the repository's root.

A page's `python` blocks are one doctest. In a `console` block, each `$ command` must print just
the lines below it, standard error included. In both, `...` stands for any text.
A link must lead to a file and a heading that exist.
"""

import doctest
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# Tools keep their own things in these, as in hidden folders.
NOT_THE_CHECKOUT = {"__pycache__", "node_modules", "runs"}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"))


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def files():
    found = {}
    for folder, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if name[0] != "." and name not in NOT_THE_CHECKOUT]
        found |= {Path(folder, name): Path(folder, name).lstat().st_mtime_ns for name in names}
    return found


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    before = files()
    yield
    assert files() == before, "the page changes the checkout"


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pages_with("python")
def test_python(page):
    found = blocks(page, "python")
    assert all(">>> " in block for block in found), "a block is no doctest"
    test = doctest.DocTestParser().get_doctest("\n".join(found), {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test).failed


@pages_with("console")
def test_console(page):
    for block in blocks(page, "console"):
        before, *steps = re.split(r"(?m)^\$ ", block)
        assert steps and not before, "a block starts with no command"
        for command, shown in (re.split(r"(?<!\\)\n", step, maxsplit=1) for step in steps):
            ran = subprocess.run(
                command,
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            if not doctest.OutputChecker().check_output(shown, ran.stdout, doctest.ELLIPSIS):
                assert ran.stdout == shown, command
