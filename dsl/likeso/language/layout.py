"""Breaks a program that is too long for its line."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from likeso.language import tree
from likeso.language.printer import ATOM, CONCAT, FALLBACK, OPEN, show, show_name, show_value
from likeso.language.tree import Expr

WIDTH = 100
INDENT = "    "

Lines: TypeAlias = list[str]


def lay_out(bodies: Expr | Sequence[Expr], column: int, newline: str = "\n") -> str:
    """All that follows a transform's `=`, which ends at `column`: a space or a line break first.

    Several programs that do not fit on that line each start one of their own.
    """
    *others, last = bodies if isinstance(bodies, Sequence) else [bodies]
    flat = " " + ", ".join(map(show, (*others, last)))
    if column + len(flat) <= WIDTH or isinstance(last, tree.Hole):
        return flat
    width = WIDTH - len(INDENT)
    lines = [*_with_commas(_lines(body, width - 1) for body in others), *_lines(last, width)]
    return "".join(newline + line for line in _indented(lines))


def _indented(lines: Iterable[str]) -> Lines:
    return [INDENT + line for line in lines]


def _lines(expr: Expr, width: int, context: int = OPEN) -> Lines:
    flat = show(expr, context)
    if len(flat) <= width:
        return [flat]
    inner = width - len(INDENT)
    if context != OPEN and flat != show(expr):
        return ["(", *_indented(_lines(expr, inner)), ")"]
    match expr:
        case tree.Let():
            return _lets(expr, width)
        case tree.If():
            return _branches(expr, width)
        case tree.Fallback(parts):
            return _chain("or ", parts, width, CONCAT)
        case tree.Concat(parts):
            return _chain("+ ", parts, width, ATOM)
        case tree.Call(operator, arguments):
            return _listed(f"{operator}(", (_lines(each, inner - 1) for each in arguments), ")")
        case tree.Items(parts):
            return _listed("[", (_lines(part, inner - 1) for part in parts), "]")
        case tree.Table(entries):
            pairs = ([f"{show_value(key)}: {show_value(value)}"] for key, value in entries)
            return _listed("{", pairs, "}")
        case tree.Each(name, items, body):
            loop = _after(f"for {show_name(name)} in ", items, inner, OPEN)
            return ["[", *_indented([*_lines(body, inner), *loop]), "]"]
    return [flat]


def _after(lead: str, expr: Expr, width: int, context: int) -> Lines:
    """The expression on the line of its lead. For one that does not break into a chain."""
    first, *rest = _lines(expr, width - len(lead), context)
    return [lead + first, *rest]


def _below(lead: str, expr: Expr, width: int, context: int) -> Lines:
    """The expression on the line of its lead if it fits there, or else indented below."""
    flat = f"{lead} {show(expr, context)}"
    if len(flat) <= width:
        return [flat]
    return [lead, *_indented(_lines(expr, width - len(INDENT), context))]


def _with_commas(items: Iterable[Lines]) -> Lines:
    return [line for *rest, last in items for line in (*rest, last + ",")]


def _listed(opener: str, items: Iterable[Lines], closer: str) -> Lines:
    return [opener, *_indented(_with_commas(items)), closer]


def _chain(lead: str, parts: tuple[Expr, ...], width: int, context: int) -> Lines:
    """A part to a line, but a constant stays with the part before it if there is room."""
    lines = _lines(parts[0], width, context)
    for part in parts[1:]:
        new = _after(lead, part, width, context)
        if isinstance(part, tree.Text) and len(lines[-1]) + len(new[0]) < width:
            lines[-1] += " " + new[0]
        else:
            lines += new
    return lines


def _lets(expr: Expr, width: int) -> Lines:
    lines = []
    while isinstance(expr, tree.Let):
        named = _below(f"let {show_name(expr.name)} =", expr.value, width - len(" in"), FALLBACK)
        lines += [*named, "in"] if named[1:] else [named[0] + " in"]
        expr = expr.body
    return lines + _lines(expr, width)


def _branches(expr: Expr, width: int) -> Lines:
    lines: Lines = []
    while isinstance(expr, tree.If):
        lead = "else if " if lines else "if "
        *rest, last = _after(lead, expr.condition, width - len(" then"), FALLBACK)
        lines += [*rest, *_below(last + " then", expr.then, width, FALLBACK)]
        expr = expr.otherwise
    return lines + _below("else", expr, width, OPEN)
