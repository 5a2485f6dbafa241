"""Holds the editors' highlighting and snippets to the language. They list no operator or class."""

import json
import re

import pytest
from tests.editors import neovim, tools

from likeso.language.parser import parse
from likeso.language.printer import KEYWORDS
from likeso.language.tokens import tokenize

SNIPPETS = json.loads((tools.EXTENSION / "snippets.json").read_text())
SAMPLE = r"""# A "comment", if you like
@example "a # \"b\" \u00e9 😀", null -> "/"
@data "a, b = c.xlsx", sheet = "Feb"
@allow similar-length, exact-match
transform größe(a1, `if # "x"`) -> out, `a = b` =
    let iffy = match(a1, /"\/#/, -1) or split(`if # "x"`, re"\\d", 10) in
    if is (iffy, digits) then substring(iffy, 0, end) + format_number(0.5, "0") else ?
"""
GROUPS = {
    "comment": {"Comment"},
    "annotation": {"Annotation"},
    "keyword": {"Keyword", "Constant"},
    "name": {"", "Name", "Function", "Option", "Output"},
    "code": {"Code"},
    "string": {"String", "Escape"},
    "number": {"Number"},
    "regex": {"Regex"},
    "punctuation": {"", "Operator", "Hole", "Outputs"},
}


def test_the_textmate_grammar_has_the_keywords():
    grammar = (tools.EXTENSION / "syntaxes" / "likeso.json").read_text()
    listed = re.findall(r"\\\\b\(([a-z|]+)\)\\\\b", grammar)
    assert set("|".join(listed).split("|")) == KEYWORDS


def test_the_vim_syntax_has_the_keywords():
    syntax = (neovim.PLUGIN / "syntax" / "likeso.vim").read_text()
    assert set(" ".join(re.findall(r"syntax keyword \w+ (.*)", syntax)).split()) == KEYWORDS


def test_neovim_highlights_each_token_as_its_kind(need, tmp_path):
    need(tools.nvim)
    with neovim.running(tmp_path, "let g:loaded_likeso = 1") as editor:
        editor.edit(SAMPLE)
        for number, line in enumerate(SAMPLE.splitlines(), 1):
            for token in tokenize(line):
                for offset in range(*token.span):
                    column = len(line[:offset].encode()) + 1
                    group = editor.nvim.eval(f"synIDattr(synID({number}, {column}, 1), 'name')")
                    assert group.removeprefix("likeso") in GROUPS[token.kind], token
        for text, group in ("sheet", "Option"), ("out,", "Output"), ("`a =", "Output"):
            editor.go(text)
            assert editor.nvim.eval("synIDattr(synID(line('.'), col('.'), 1), 'name')").endswith(
                group
            )


@pytest.mark.parametrize("name", SNIPPETS)
def test_a_snippet_is_sound_as_it_stands(name):
    body = SNIPPETS[name]["body"]
    text = re.sub(r"\$\{\d:(.*?)\}", r"\1", body if isinstance(body, str) else "\n".join(body))
    if "transform" not in text:
        text = f"{text}\ntransform t(text) = ?" if text[0] == "@" else f"transform t(text) = {text}"
    document = parse(text)
    assert len(document.transforms) == 1
    assert not document.problems


def test_the_lock_file_names_no_registry():
    packages = json.loads((tools.EXTENSION / "package-lock.json").read_text())["packages"]
    assert not [name for name, package in packages.items() if "resolved" in package]
