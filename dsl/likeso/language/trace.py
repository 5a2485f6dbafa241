"""Says which part of a program wrote each piece of an output, and from where."""

from dataclasses import dataclass

from likeso.language import tree
from likeso.language.evaluate import argument, build
from likeso.language.operators import OPERATORS
from likeso.language.program import Program
from likeso.language.tree import Expr, Row, Span


@dataclass(frozen=True)
class Traced:
    expr: Expr
    """What wrote the piece, with named parts written out."""
    output: Span
    column: int | None
    """The column that it reads; `None` for a constant."""
    source: Span | None
    """The narrowest part of that column known to hold what it reads."""


def trace(program: Program, row: Row) -> list[Traced]:
    """The pieces of the program's output for a row, in order; none where it has no value."""
    if program.output(row) is None:
        return []
    pieces, at = [], 0
    for expr in _pieces(program.body, program.parameters, row):
        length = len(build(expr, program.parameters)(row))
        column, source = origin(expr, program.parameters, row) or (None, None)
        pieces.append(Traced(expr, Span(at, at + length), column, source))
        at += length
    return pieces


def _pieces(expr: Expr, scope: tuple[str, ...], row: Row) -> list[Expr]:
    match expr:
        case tree.Concat(parts):
            return [piece for part in parts for piece in _pieces(part, scope, row)]
        case tree.If() | tree.Fallback():
            return _pieces(_taken(expr, scope, row), scope, row)
        case tree.Let(name, value, body) if _can_inline(expr):
            return _pieces(_inline(body, name, value), scope, row)
    return [expr]


def _taken(expr: tree.If | tree.Fallback, scope: tuple[str, ...], row: Row) -> Expr:
    if isinstance(expr, tree.If):
        return expr.then if build(expr.condition, scope)(row) else expr.otherwise
    valued = (part for part in expr.parts if Program(scope, part).output(row) is not None)
    return next(valued, expr.parts[-1])


# Writing out named parts can double a program at each step, so it stops at this many nodes.
_LARGEST_INLINED = 200


def _can_inline(let: tree.Let) -> bool:
    used = list(tree.walk(let.value))
    bound = {node.name for node in tree.walk(let.body) if isinstance(node, tree.Let | tree.Each)}
    captured = any(isinstance(node, tree.Name) and node.name in bound for node in used)
    return len(used) <= _LARGEST_INLINED and not captured and let.name not in bound


def _inline(expr: Expr, name: str, value: Expr) -> Expr:
    if expr == tree.Name(name):
        return value
    return tree.map_children(expr, lambda child: _inline(child, name, value))


def origin(expr: Expr, scope: tuple[str, ...], row: Row) -> tuple[int, Span] | None:
    """The column that an expression with a value reads, and the narrowest part known to hold it."""
    if isinstance(expr, tree.Name) and expr.name in scope:
        column = scope.index(expr.name)
        return column, Span(0, len(row[column] or ""))
    if isinstance(expr, tree.If | tree.Fallback):
        return origin(_taken(expr, scope, row), scope, row)
    found = next(filter(None, (origin(c, scope, row) for c in tree.children(expr)[:1])), None)
    if found and isinstance(expr, tree.Call) and (span := OPERATORS[expr.operator].span):
        column, (start, end) = found
        values = [argument(expr, i, scope)(row) for i in range(len(expr.arguments))]
        if None not in values and len(values[0]) == end - start:
            first, last = span(*values)
            return column, Span(start + first, start + last)
    return found
