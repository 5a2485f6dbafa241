"""Runs a program on many rows at once, and keeps what each part of it gave on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

from likeso.language import tree
from likeso.language.program import Program
from likeso.language.tree import Expr, Row


@dataclass(frozen=True)
class Evaluated:
    expr: Expr
    owners: Sequence[int]
    """The rows that reach it, by index. In a loop, a row is there once for each item."""
    values: Sequence[Any]
    """One for each owner; `None` where it gives no value."""
    parts: Sequence["Evaluated"] = ()
    """What it is made from, without constants; or the branches that it chooses between."""
    asked: Sequence["Evaluated"] = ()
    """What its condition asks about."""


class _Reach(NamedTuple):
    """The rows that reach a part of the program, each with a value for every name in scope."""

    scope: tuple[str, ...]
    rows: Sequence[tuple[Any, ...]]
    owners: Sequence[int]

    def where(self, chosen: Sequence[object]) -> "_Reach":
        return _Reach(self.scope, [*compress(self.rows, chosen)], [*compress(self.owners, chosen)])

    def values(self, expr: Expr) -> list[Any]:
        return list(map(Program(self.scope, expr).output, self.rows))


def steps(program: Program, rows: Sequence[Row]) -> Evaluated:
    return _step(program.body, _Reach(program.parameters, rows, range(len(rows))))


def columns_read(program: Program) -> list[int]:
    """The columns that a program reads, or all if it reads none."""
    used = {node.name for node in tree.walk(program.body) if isinstance(node, tree.Name)}
    everything = range(len(program.parameters))
    return [column for column in everything if program.parameters[column] in used] or [*everything]


def _step(expr: Expr, reach: _Reach) -> Evaluated:
    match expr:
        case tree.If(condition, then, otherwise):
            test = _step(condition, reach)
            fails = [not each for each in test.values]
            parts = [_step(then, reach.where(test.values)), _step(otherwise, reach.where(fails))]
            return Evaluated(expr, reach.owners, reach.values(expr), parts, test.parts)
        case tree.Fallback(options):
            parts, left = [], reach
            for option in options[:-1]:
                failed = [value is None for value in left.values(option)]
                parts.append(_step(option, left.where([not each for each in failed])))
                left = left.where(failed)
            parts.append(_step(options[-1], left))
        case tree.Let(name, value, body) | tree.Each(name, value, body):
            given = _step(value, reach)
            parts = [given, _step(body, _bound(name, given, reach, isinstance(expr, tree.Each)))]
        case tree.Call() | tree.Concat() | tree.Items():
            return _from_parts(expr, reach)
        case _:
            parts = []
    return Evaluated(expr, reach.owners, reach.values(expr), parts)


def _bound(name: str, given: Evaluated, reach: _Reach, each_item: bool) -> _Reach:
    rows, owners = [], []
    for row, owner, value in zip(reach.rows, reach.owners, given.values, strict=True):
        for item in (value or ()) if each_item else (value,):
            rows.append((*row, item))
            owners.append(owner)
    return _Reach((*reach.scope, name), rows, owners)


def _from_parts(expr: Expr, reach: _Reach) -> Evaluated:
    """Works from the values of its parts, so that none of them is run twice."""
    parts: list[Evaluated] = []

    def by_name(child: Expr) -> Expr:
        if not any(isinstance(n, tree.Name) and n.name in reach.scope for n in tree.walk(child)):
            return child
        parts.append(_step(child, reach))
        return tree.Name(f"#{len(parts)}")

    over_parts = tree.map_children(expr, by_name)
    names = tuple(f"#{number}" for number in range(1, len(parts) + 1))
    rows = [*zip(*(part.values for part in parts), strict=True)] or [()] * len(reach.owners)
    return Evaluated(
        expr, reach.owners, _Reach(names, rows, reach.owners).values(over_parts), parts
    )
