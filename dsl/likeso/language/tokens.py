"""Cuts any text, however broken, into tokens, and decodes them. No token spans two lines."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import regex

from likeso.language.printer import KEYWORDS, PLAIN_NAME
from likeso.language.problem import Refusal
from likeso.language.tree import Span

Kind: TypeAlias = Literal[
    "comment", "annotation", "keyword", "name", "code",
    "string", "number", "regex", "punctuation", "error",
]  # fmt: skip


class Token(NamedTuple):
    kind: Kind
    """A `code` is words joined by hyphens. An `error` may be a string that is not closed."""
    text: str
    span: Span


SPACE = r"[\t\v\f\x85\p{Z}\u200b\ufeff]"
"""White space within a line, with the invisible marks that editors and pasting leave."""

_NAME = PLAIN_NAME.pattern


def _closed_by(mark: str) -> str:
    return rf"{mark}(?:[^{mark}\\\r\n]++|\\[^\r\n])*+{mark}"


_QUOTED = _closed_by('"')
_TOKEN = regex.compile(
    rf"""
      (?P<string>{_QUOTED})
    | (?P<punctuation>->|=(?![>=])|[(),+?:\[\]{{}}])
    | (?P<comment>\#[^\r\n]*)
    | (?P<annotation>@(?:{_NAME})?)
    | (?P<regex>re{_QUOTED}|(?!//){_closed_by("/")})
    | (?P<code>(?>{_NAME})(?:-{_NAME})+)
    | (?P<name>{_NAME}|{_closed_by("`")})
    | (?P<number>-?[0-9]+(?:\.[0-9]+)?)
    | (?P<error>["`/][^\r\n]*|'[^'\r\n]*+'|[“”„‘’«][^“”„‘’«»"\r\n]*+[“”‘’»"]?|[-=–—]{{1,3}}>|==
        |(?!{SPACE})\S)
    """,
    regex.VERBOSE,
)
_UNIT = regex.compile(r"(?is)\\ud[89ab]..\\ud[c-f]..|(?-i:\\u)....|\\.|.")
_BAD_ESCAPE = regex.compile(r'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})(*SKIP)(*FAIL)|\\.')
_HALF_CHARACTER = regex.compile(r"\p{Cs}")
_IN_BACKTICKS = {'"': '\\"', "\\`": "`"}


def tokenize(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """Every token between two offsets, comments and errors too."""
    return list(scan(text, start, end))


def scan(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    for found in _TOKEN.finditer(text, start, end):
        kind: Kind = "keyword" if found[0] in KEYWORDS else found.lastgroup  # type: ignore[assignment]
        yield Token(kind, found[0], Span(*found.span()))


def decode(token: Token) -> str:
    """What a string, name or regex stands for. Raises `Refusal` at a bad escape."""
    text = token.text
    if token.kind == "string":
        return _unquote(text, token)
    if token.kind == "regex":
        if text[0] != "/":
            return _unquote(text.removeprefix("re"), token)
        return regex.sub(r"\\(?:(/)|.)", lambda found: found[1] or found[0], text[1:-1])
    if text[0] != "`":
        return text
    inner = regex.sub(r'\\.|"', lambda found: _IN_BACKTICKS.get(found[0], found[0]), text[1:-1])
    return _unquote(f'"{inner}"', token)


def _unquote(quoted: str, token: Token) -> str:
    try:
        value: str = json.loads(quoted, strict=False) if "\\" in quoted else quoted[1:-1]
    except ValueError:
        bad = _BAD_ESCAPE.search(token.text)
        start = token.span.start + (bad.start() if bad else 0)
        message = "this backslash starts no escape; for a backslash itself, write `\\\\`"
        raise Refusal("syntax-error", message, Span(start, start + 2)) from None
    if not value.isascii() and _HALF_CHARACTER.search(value):
        message = "this holds half of a surrogate pair; write both halves, or the character itself"
        raise Refusal("syntax-error", message, token.span)
    return value


def span_in_string(source: str, literal: Span, piece: Span) -> Span:
    """Where a piece of a decoded string stands in the source, given where its literal does.

    For `null`, and for a piece that is empty or not in the string, it is the whole literal.
    """
    start, end = literal
    edges = [start + 1, *(unit.end() for unit in _UNIT.finditer(source, start + 1, end - 1))]
    if source[start] != '"' or not 0 <= piece.start < piece.end < len(edges):
        return literal
    return Span(edges[piece.start], edges[piece.end])
