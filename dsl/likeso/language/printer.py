"""Writes a tree as source that parses back to the same tree."""

import json
from collections.abc import Iterable, Sequence

import regex

from likeso.language import tree
from likeso.language.tree import Expr, Value

KEYWORDS = frozenset({"transform", "null", "end", "if", "then", "else", "or", "let", "in", "for"})

PLAIN_NAME = regex.compile(r"[\p{L}_][\p{L}\p{M}\p{N}_]*")
_INVISIBLE = regex.compile(r"(?V1)[[\p{Cc}\p{Cf}\p{Cs}\p{Z}]--[ \u200d]]")
_FITS_SLASHES = regex.compile(r"(?:[^\\]|\\[^/])++")
OPEN, FALLBACK, CONCAT, ATOM = range(4)
"""How tightly an expression binds, loosest first."""


def show_value(value: Value) -> str:
    """A JSON string, with escapes for what cannot be seen, or `null`."""
    written = json.dumps(value, ensure_ascii=False)
    if written.isprintable():
        return written
    return _INVISIBLE.sub(lambda found: json.dumps(found[0])[1:-1], written)


def show_name(name: str) -> str:
    """A name, in backticks where it needs them. Inside them, escapes are a string's, and \\`."""
    if PLAIN_NAME.fullmatch(name) and name not in KEYWORDS:
        return name
    return "`" + show_value(name)[1:-1].replace('\\"', '"').replace("`", "\\`") + "`"


def show_header(name: str, parameters: Iterable[str], outputs: Sequence[str] = ()) -> str:
    """A transform's statement, up to and with its `=`."""
    arrow = f" -> {', '.join(map(show_name, outputs))}" if outputs else ""
    return f"transform {show_name(name)}({', '.join(map(show_name, parameters))}){arrow} ="


def show_example(inputs: Iterable[Value], outputs: Iterable[Value]) -> str:
    return f"@example {', '.join(map(show_value, inputs))} -> {', '.join(map(show_value, outputs))}"


def show_data(path: str, **options: str | None) -> str:
    """A `@data` statement, with those of its options that are not `None`."""
    given = (f", {key} = {show_value(each)}" for key, each in options.items() if each is not None)
    return f"@data {show_value(path)}{''.join(given)}"


def _show_regex(source: str) -> str:
    """Between slashes where that can spell it, or else as a string: `re"..."`."""
    if _FITS_SLASHES.fullmatch(source) and not _INVISIBLE.search(source):
        return "/" + source.replace("/", "\\/") + "/"
    return "re" + show_value(source)


def show(expr: Expr, context: int = OPEN) -> str:
    """The source on one line, in brackets if it binds more loosely than its context."""
    level = ATOM
    match expr:
        case tree.Hole():
            source = "?"
        case tree.Null():
            source = "null"
        case tree.End():
            source = "end"
        case tree.Text(value):
            source = show_value(value)
        case tree.Number(number):
            source = f"{number:f}"
        case tree.Regex(pattern):
            source = _show_regex(pattern)
        case tree.Name(name):
            source = show_name(name)
        case tree.Table(entries):
            pairs = (f"{show_value(key)}: {show_value(entry)}" for key, entry in entries)
            source = "{" + ", ".join(pairs) + "}"
        case tree.Call(operator, arguments):
            source = f"{operator}({', '.join(map(show, arguments))})"
        case tree.Items(parts):
            source = f"[{', '.join(map(show, parts))}]"
        case tree.Each(name, items, body):
            source = f"[{show(body)} for {show_name(name)} in {show(items)}]"
        case tree.Concat(parts):
            level, source = CONCAT, " + ".join(show(part, ATOM) for part in parts)
        case tree.Fallback(parts):
            level, source = FALLBACK, " or ".join(show(part, CONCAT) for part in parts)
        case tree.If(condition, then, otherwise):
            test, chosen = show(condition, FALLBACK), show(then, FALLBACK)
            level, source = OPEN, f"if {test} then {chosen} else {show(otherwise)}"
        case tree.Let(name, named, body):
            binding = f"{show_name(name)} = {show(named, FALLBACK)}"
            level, source = OPEN, f"let {binding} in {show(body)}"
    return source if level >= context else f"({source})"
