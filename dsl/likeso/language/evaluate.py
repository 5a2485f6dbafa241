"""Turns a well-typed tree into a Python function of a row. Failure is raised; null is `None`."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from operator import itemgetter
from typing import Any, TypeAlias

from likeso.language import tree
from likeso.language.operators import CLASSES, OPERATORS, Failure, Pattern
from likeso.language.operators.failure import check_length
from likeso.language.operators.forms import as_index, as_pattern, for_each, named, pattern
from likeso.language.operators.text.positions import Position
from likeso.language.operators.time.reading import date, date_finder
from likeso.language.operators.time.writing import date_writer, format_date
from likeso.language.tree import Expr

Scope: TypeAlias = tuple[str, ...]
Run: TypeAlias = Callable[[tuple[Any, ...]], Any]
"""Takes one value for each name in scope."""


class _Constant:
    def __init__(self, value: Any) -> None:
        self.value = value

    def __call__(self, row: tuple[Any, ...]) -> Any:
        return self.value


def build(expr: Expr, scope: Scope) -> Run:
    match expr:
        case tree.Call():
            return _call(expr, scope)
        case tree.Name(name):
            if name in scope:
                return itemgetter(len(scope) - 1 - scope[::-1].index(name))
            return _Constant(CLASSES[name])
        case tree.Text(value) | tree.Number(value):
            return _Constant(value)
        case tree.Concat(parts):
            return _concat([build(part, scope) for part in parts])
        case tree.Regex(source):
            return _Constant(pattern(source))
        case tree.End():
            return _Constant(len)
        case tree.Null():
            return _Constant(None)
        case tree.Table(entries):
            return _Constant(dict(entries))
        case tree.Fallback(parts):
            return _fallback([build(part, scope) for part in parts])
        case tree.Items(parts):
            items = [build(part, scope) for part in parts]
            return lambda row: [item(row) for item in items]
        case tree.If():
            test, then, otherwise = (build(child, scope) for child in tree.children(expr))
            return lambda row: then(row) if test(row) else otherwise(row)
        case tree.Let() | tree.Each():
            given, body = build(expr.value, scope), build(expr.body, (*scope, expr.name))
            if isinstance(expr, tree.Let):
                return lambda row: body((*row, named(given(row))))
            return lambda row: for_each(given(row), lambda item: body((*row, item)))
        case tree.Hole():
            raise ValueError("a program with a hole cannot run")


_CONVERSIONS = {Pattern: as_pattern, int: as_index, Position: as_index}


@cache
def _conversion(operator: str, index: int) -> Callable[[Any], Any] | None:
    return _CONVERSIONS.get(OPERATORS[operator].parameter(index).annotation)


def argument(expr: tree.Call, index: int, scope: Scope) -> Run:
    """An argument as its operator wants it: a text as a pattern, a number as an index."""
    run = build(expr.arguments[index], scope)
    convert = _conversion(expr.operator, index)
    if convert is None:
        return run
    if isinstance(run, _Constant):
        return _Constant(convert(run.value))
    return lambda row: convert(run(row))


def _call(expr: tree.Call, scope: Scope) -> Run:
    operator = OPERATORS[expr.operator]
    function = operator.function
    runs = [argument(expr, index, scope) for index in range(len(expr.arguments))]
    first = runs[0]
    rest = [run.value for run in runs[1:] if isinstance(run, _Constant) and run.value is not None]

    def general(row: tuple[Any, ...]) -> Any:
        values = [run(row) for run in runs]
        return None if None in values and not operator.takes_null else function(*values)

    if len(rest) < len(runs) - 1 or operator.takes_null:
        return general
    usual = _with_constants(function, first, rest)
    if isinstance(first, _Constant):
        try:
            return _Constant(usual(()))
        except (Failure, TimeoutError):
            pass
    return usual


_PREPARED: dict[Callable[..., Any], Callable[..., Any]] = {
    date: date_finder,
    format_date: date_writer,
}
"""Operators that can do much of their work once, given their constants."""


def _with_constants(function: Callable[..., Any], first: Run, rest: list[Any]) -> Run:
    """Spelled out for the usual counts, since a call with `*` takes twice as long."""
    if function in _PREPARED:
        with suppress(Failure):  # A bad format fails each row that reaches it.
            function, rest = _PREPARED[function](*rest), []
    match rest:
        case []:
            return lambda row: None if (value := first(row)) is None else function(value)
        case [a]:
            return lambda row: None if (value := first(row)) is None else function(value, a)
        case [a, b]:
            return lambda row: None if (value := first(row)) is None else function(value, a, b)
    return lambda row: None if (value := first(row)) is None else function(value, *rest)


def _concat(parts: list[Run]) -> Run:
    def run(row: tuple[Any, ...]) -> str | None:
        values = [part(row) for part in parts]
        if None in values:
            return None
        check_length(len(joined := "".join(values)))
        return joined

    return run


def _fallback(options: list[Run]) -> Run:
    *tries, last = options

    def run(row: tuple[Any, ...]) -> Any:
        for option in tries:
            try:
                if (value := option(row)) is not None:
                    return value
            except Failure:
                pass
        return last(row)

    return run
