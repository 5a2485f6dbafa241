"""Breaks comments into lines, and expressions at their brackets, arms and operators.

It changes no token. sqlglot's own printer would rewrite calls into others that it holds to be
the same.
"""

import textwrap
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import sqlglot
from sqlglot import TokenType

from likeso.language.layout import WIDTH
from likeso.language.messages import printable
from likeso.language.sql.terms import Dialect

INDENT = "  "

_CLOSERS = {"(": ")", "[": "]", "CASE": "END"}
# A long line is broken at the first of these that it has: after a comma, and before the others.
_BREAKS = (
    ("WHEN", "ELSE", "FROM", "WHERE", "OFFSET"),
    (",",),
    ("THEN",),
    ("OR",),
    ("AND",),
    ("||",),
)


class _Word(NamedTuple):
    space: str
    flat: str


class _Nest(NamedTuple):
    space: str
    flat: str
    opener: str
    inside: list["_Item"]


_Item: TypeAlias = _Word | _Nest


def comment(text: str, indent: str = "", hanging: str = "") -> str:
    """Nothing in the text can end the comment, or be taken by Spark for a setting."""
    lines = textwrap.wrap(
        printable(text).replace("${", "$ {"),
        WIDTH,
        initial_indent=f"{indent}-- ",
        subsequent_indent=f"{indent}-- {hanging}",
        break_on_hyphens=False,
    )
    # In Spark, a comment goes on past a line that ends in a backslash.
    return "\n".join(line + " " * line.endswith("\\") for line in lines)


def lay_out(
    sql: str, dialect: Dialect, depth: int, name: Callable[[str], str] | None = None
) -> str:
    """`name` says what to write for each quoted name, in place of itself."""
    return "\n".join(_lines(_unbracketed(_items(_words(sql, dialect, name), "")), depth))


def _words(sql: str, dialect: Dialect, name: Callable[[str], str] | None) -> Iterator[_Word]:
    at, previous = 0, None
    for token in sqlglot.tokenize(sql, dialect):
        text = sql[token.start : token.end + 1]
        if name and token.token_type is TokenType.IDENTIFIER and previous is not TokenType.COLLATE:
            text = name(token.text)
        yield _Word(sql[at : token.start], text)
        at, previous = token.end + 1, token.token_type


def _items(words: Iterator[_Word], closer: str) -> list[_Item]:
    items: list[_Item] = []
    for word in words:
        if word.flat == closer:
            break
        if word.flat not in _CLOSERS:
            items.append(word)
            continue
        inside = _items(words, _CLOSERS[word.flat])
        inside = [
            item for part in _cut(inside, (",", "WHEN", "THEN", "ELSE")) for item in _tidy(part)
        ]
        gap = " " * (word.flat == "CASE")
        flat = f"{word.flat}{gap}{_flat(inside)}{gap}{_CLOSERS[word.flat]}"
        items.append(_Nest(word.space, flat, word.flat, inside))
    return items


def _tidy(part: list[_Item]) -> list[_Item]:
    """An argument or a half of an arm, without brackets round the whole of it."""
    start = int(part[0].flat in ("WHEN", "THEN", "ELSE"))
    stop = len(part) - (part[-1].flat == ",")
    return [*part[:start], *_unbracketed(part[start:stop]), *part[stop:]]


def _unbracketed(items: list[_Item]) -> list[_Item]:
    match items:
        case [_Nest(space, _, "(", [first, *rest])] if first.flat != "SELECT":
            return [first._replace(space=space), *rest]
    return items


def _flat(items: list[_Item]) -> str:
    return "".join(item.space + item.flat for item in items).lstrip()


def _cut(items: list[_Item], marks: tuple[str, ...]) -> list[list[_Item]]:
    parts: list[list[_Item]] = [[]]
    is_range = False
    for item in items:
        if item.flat == "BETWEEN" or (is_range and item.flat == "AND"):
            is_range = not is_range
        elif item.flat in marks and item.flat != ",":
            parts.append([])
        parts[-1].append(item)
        if item.flat == "," and "," in marks:
            parts.append([])
    return [part for part in parts if part]


def _lines(items: list[_Item], depth: int) -> list[str]:
    indent = INDENT * depth
    if len(indent) + len(flat := _flat(items)) <= WIDTH:
        return [indent + flat]
    for marks in _BREAKS:
        if len(parts := _cut(items, marks)) > 1:
            return _parts(parts, marks, depth)
    nests = [at for at, item in enumerate(items) if isinstance(item, _Nest) and item.inside]
    if not nests:
        return [indent + flat]
    at = max(nests, key=lambda at: len(items[at].flat))
    nest = items[at]
    assert isinstance(nest, _Nest)
    head, inside = [*items[:at], _Word(nest.space, nest.opener)], nest.inside
    if nest.opener == "CASE" and inside[0].flat != "WHEN":  # What it looks up stays on its line.
        key = _cut(inside, ("WHEN",))[0]
        head, inside = [*head, key[0]._replace(space=" "), *key[1:]], inside[len(key) :]
    tail = [_Word("", _CLOSERS[nest.opener]), *items[at + 1 :]]
    return [*_lines(head, depth), *_lines(inside, depth + 1), *_lines(tail, depth)]


def _is_plain(part: list[_Item]) -> bool:
    return sum(item.flat != "," for item in part) == 1


def _parts(parts: list[list[_Item]], marks: tuple[str, ...], depth: int) -> list[str]:
    """A part to a line, but plain values that follow each other fill their lines."""
    if marks == (",",):
        filled = parts[:1]
        for previous, part in pairwise(parts):
            fits = len(INDENT * depth + _flat(filled[-1] + part)) <= WIDTH
            if fits and _is_plain(previous) and _is_plain(part):
                filled[-1] = filled[-1] + part
            else:
                filled.append(part)
        parts = filled
    first, *rest = parts
    is_led = any(item.flat in ("WHEN", "THEN", "ELSE", "SELECT", "lambda", "->") for item in first)
    deeper = is_led and marks not in _BREAKS[:2]
    return [
        *_lines(first, depth),
        *(line for each in rest for line in _lines(each, depth + deeper)),
    ]
