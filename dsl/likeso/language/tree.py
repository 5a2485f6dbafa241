"""The syntax tree of a program. Two trees are equal wherever they stand in a file."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple, TypeAlias

Value: TypeAlias = str | None
Row: TypeAlias = tuple[Value, ...]


class Example(NamedTuple):
    inputs: Row
    output: Value


class Span(NamedTuple):
    """A half-open range of code points."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Node:
    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Hole(Node):
    """`?`"""


@dataclass(frozen=True, slots=True)
class Null(Node):
    """`null`"""


@dataclass(frozen=True, slots=True)
class End(Node):
    """`end`"""


@dataclass(frozen=True, slots=True)
class Text(Node):
    """`"text"`"""

    value: str


@dataclass(frozen=True, slots=True)
class Number(Node):
    """`-1`, `0.05`"""

    value: Decimal


@dataclass(frozen=True, slots=True)
class Regex(Node):
    """`/regex/`. The source is what the `regex` package sees: a slash in it is not escaped."""

    source: str


@dataclass(frozen=True, slots=True)
class Name(Node):
    """The innermost variable or parameter of this name, or else a named class."""

    name: str


@dataclass(frozen=True, slots=True)
class Call(Node):
    """`operator(a, b)`"""

    operator: str
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Concat(Node):
    """`a + b + c`"""

    parts: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Fallback(Node):
    """`a or b or c`: the first that has a value, or else whatever the last one does."""

    parts: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Items(Node):
    """`[a, b]`"""

    parts: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class If(Node):
    """`if condition then a else b`. A condition on `null` does not hold."""

    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, slots=True)
class Let(Node):
    """`let name = value in body`. It fails where the value does."""

    name: str
    value: Expr
    body: Expr


@dataclass(frozen=True, slots=True)
class Each(Node):
    """`[body for name in value]`"""

    name: str
    value: Expr
    body: Expr


@dataclass(frozen=True, slots=True)
class Table(Node):
    """`{"key": "value", "other": null}`"""

    entries: tuple[tuple[str, Value], ...]


Expr: TypeAlias = (
    Hole | Null | End | Text | Number | Regex | Name | Table
    | Call | Concat | Fallback | Items | If | Let | Each
)  # fmt: skip


def children(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case Call():
            return expr.arguments
        case Concat() | Fallback() | Items():
            return expr.parts
        case If():
            return expr.condition, expr.then, expr.otherwise
        case Let() | Each():
            return expr.value, expr.body
    return ()


def map_children(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    new = tuple(map(change, children(expr)))
    match expr:
        case Call():
            return replace(expr, arguments=new)
        case Concat() | Fallback() | Items():
            return replace(expr, parts=new)
        case If():
            return If(*new, span=expr.span)
        case Let() | Each():
            return replace(expr, value=new[0], body=new[1])
    return expr


def walk(expr: Expr) -> Iterator[Expr]:
    """The expression and all that is in it, outermost first."""
    stack = [expr]
    while stack:
        yield (top := stack.pop())
        stack += reversed(children(top))


def call(operator: str, *arguments: Expr | str | int | Decimal) -> Call:
    """A call, where plain strings and numbers stand for constants."""
    return Call(operator, tuple(map(_constant, arguments)))


def _constant(value: Expr | str | int | Decimal) -> Expr:
    if isinstance(value, Node):
        return value
    return Text(value) if isinstance(value, str) else Number(Decimal(value))


def operators(expr: Expr) -> list[str]:
    """The name of each call in an expression, in the order of `walk`."""
    return [node.operator for node in walk(expr) if isinstance(node, Call)]
