"""Parses the part of the `regex` package's syntax that the engines have too.

The package has no public parser, and the standard library's does not know `\\p{L}`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from likeso.language.sql.terms import Inexpressible


@dataclass(frozen=True)
class Characters:
    """Matches one character."""

    ranges: tuple[tuple[str, str], ...] = ()
    classes: tuple[str, ...] = ()
    """Such as `\\d` and `\\p{Lu}`."""
    negated: bool = False
    ignores_case: bool = False


@dataclass(frozen=True)
class Anchor:
    source: str


@dataclass(frozen=True)
class Group:
    opener: str
    """`(`, `(?:`, `(?i:`, or that of a look-ahead or look-behind."""
    options: tuple[tuple[Node, ...], ...]


@dataclass(frozen=True)
class Repeat:
    node: Node
    least: int
    most: int | None
    manner: str
    """Empty for greedy, `?` for lazy and `+` for possessive."""


Node: TypeAlias = Characters | Anchor | Group | Repeat

LOOKS = ("(?=", "(?!", "(?<=", "(?<!")
ANYTHING = Characters(negated=True)

_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "v": "\v", "a": "\a"}
_ESCAPE = r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[pP]\{\w+\}|[pP]\w|.)"
_OPENER = re.compile(r"\((?:\?(?:<?[=!]|P?<\w+>|[is]*:)|(?![?*]))")
_FLAGS = re.compile(r"\(\?([is]+)\)")
_COUNT = re.compile(r"(?:([*+?])|\{(?:(\d+)|(\d*),(\d*))\})([?+]?)")
_SINGLE = re.compile(rf"{_ESCAPE}|.", re.DOTALL)


def parse(source: str, *, capturing: bool) -> Group:
    """Raises `Inexpressible` at any syntax that is the `regex` package's alone."""
    flags = _FLAGS.match(source)
    parser = _Parser(source, flags.end() if flags else 0, capturing)
    letters = flags[1] if flags else ""
    return Group("(?i:" if "i" in letters else "(?:", parser.options(letters))


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Repeat):
        yield from walk(node.node)
    elif isinstance(node, Group):
        for option in node.options:
            for part in option:
                yield from walk(part)


def can_be_empty(node: Node) -> bool:
    match node:
        case Repeat():
            return not node.least or can_be_empty(node.node)
        case Group() if node.opener not in LOOKS:
            return any(all(map(can_be_empty, option)) for option in node.options)
    return not isinstance(node, Characters)


class _Parser:
    """The checker has compiled the source, so its brackets match."""

    def __init__(self, source: str, at: int, capturing: bool) -> None:
        self.source, self.at, self.capturing = source, at, capturing

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := wanted.match(self.source, self.at):
            self.at = found.end()
        return found

    def skip(self, text: str) -> bool:
        found = self.source.startswith(text, self.at)
        self.at += len(text) * found
        return found

    def unknown(self, text: str) -> Inexpressible:
        return Inexpressible(f"its regexes have no `{text}`")

    def options(self, flags: str) -> tuple[tuple[Node, ...], ...]:
        options: list[list[Node]] = [[]]
        while self.at < len(self.source) and not self.skip(")"):
            if self.skip("|"):
                options.append([])
            else:
                options[-1].append(self.repeated(self.atom(flags)))
        return tuple(map(tuple, options))

    def repeated(self, node: Node) -> Node:
        if not (count := self.take(_COUNT)):
            return node
        mark, exactly, least, most, manner = count.groups()
        if mark:
            return Repeat(node, int(mark == "+"), 1 if mark == "?" else None, manner)
        if exactly:
            return Repeat(node, int(exactly), int(exactly), manner)
        return Repeat(node, int(least or 0), int(most) if most else None, manner)

    def atom(self, flags: str) -> Node:
        if opened := self.take(_OPENER):
            return self.group(opened[0], flags)
        if self.skip("["):
            return self.set("i" in flags)
        if self.source[self.at] in "({":  # A brace may start a fuzzy match.
            raise self.unknown(self.source[self.at : self.at + 3])
        text = self.single()
        if text in ("^", "$", r"\A", r"\Z", r"\b", r"\B"):
            return Anchor(text)
        if text == ".":
            return ANYTHING if "s" in flags else Characters((("\n", "\n"),), negated=True)
        if _is_class(text):
            named = text[:2].lower() + text[2:]
            return Characters((), (_braced(named),), named != text, "i" in flags)
        character = self.character(text)
        return Characters(((character, character),), ignores_case="i" in flags)

    def group(self, opener: str, flags: str) -> Group:
        if opener.endswith(":"):
            flags, opener = flags + opener, "(?i:" if "i" in opener else "(?:"
        elif opener not in LOOKS:
            opener = "(" if self.capturing else "(?:"
        return Group(opener, self.options(flags))

    def single(self) -> str:
        found = self.take(_SINGLE)
        assert found
        return found[0]

    def set(self, ignores_case: bool) -> Characters:
        if self.skip(r"\s\S]") or self.skip(r"\S\s]"):
            return ANYTHING
        negated = self.skip("^")
        ranges: list[tuple[str, str]] = []
        classes: list[str] = []
        while not ((ranges or classes) and self.skip("]")):
            text = self.single()
            if text == "[" and self.source[self.at] == ":":
                raise self.unknown("[:name:]")
            if _is_class(text) and text[1].islower():
                classes.append(_braced(text))
            elif not self.source.startswith("-]", self.at) and self.skip("-"):
                ranges.append((self.character(text), self.character(self.single())))
            else:
                ranges.append((self.character(text), self.character(text)))
        return Characters(tuple(ranges), tuple(classes), negated, ignores_case)

    def character(self, text: str) -> str:
        if len(text) == 1 or not (text[1].isascii() and text[1].isalnum()):
            return text[-1]
        if text[1] in "xuU" and text[2:]:
            return chr(int(text[2:], 16))
        if text[1] not in _CONTROLS:
            raise self.unknown(text)
        return _CONTROLS[text[1]]


def _is_class(text: str) -> bool:
    return len(text) > 1 and (text[1] in "dswDSW" or (text[1] in "pP" and len(text) > 2))


def _braced(name: str) -> str:
    return rf"\p{{{name[2]}}}" if len(name) == 3 else name
