"""Runs a step on many values, and writes it out as a part of a program."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, TypeAlias

from likeso.language import tree
from likeso.language.evaluate import argument, build
from likeso.language.operators import CLASSES, OPERATORS, Failure, Pattern
from likeso.language.operators.rules import IT, ITEM, OTHER, Step
from likeso.language.operators.text.positions import offset
from likeso.language.tree import Expr

NOWHERE = -1
Span: TypeAlias = tuple[int, int]

_SCOPE = (IT.name, OTHER.name)
_LOOP_NAMES = ("item", "part", "each", "element", "member", "entry")
# The index keeps this much, counting a text as its characters and a hundred more, and then starts
# afresh. A larger one makes Python's garbage collector slow.
_MOST_INDEXED = 3_000_000


class _Remembered(dict[str, tuple[Span, ...]]):
    size = 0
    """Of all together."""

    def __init__(self, find: Callable[[str], list[Span]]) -> None:
        self.find = find

    def __missing__(self, text: str) -> tuple[Span, ...]:
        _Remembered.size += len(text) + 100
        if _Remembered.size > _MOST_INDEXED:
            _Remembered.size = 0
            for kept in _indexed, _locator, _position:
                kept.cache_clear()
        self[text] = found = tuple(self.find(text))
        return found


class _Indexed(Pattern):
    """Looks through each text once, however many steps, searches and edits ask about it."""

    def __init__(self, source: str, literal: str | None) -> None:
        super().__init__(source, literal, trusted=True)
        self.spans = _Remembered(super().spans).__getitem__  # type: ignore[method-assign,assignment]
        self.gaps = _Remembered(super().gaps).__getitem__  # type: ignore[method-assign,assignment]

    def first(self, text: str) -> Span | None:
        return found[0] if (found := self.spans(text)) else None


_indexed = cache(_Indexed)


def _constants(expr: tree.Call, first: int) -> list[Any]:
    values = (argument(expr, at, ())(()) for at in range(first, len(expr.arguments)))
    return [_indexed(v.source, v.literal) if isinstance(v, Pattern) else v for v in values]


@lru_cache(maxsize=4096)
def _compiled(step: Step) -> Callable[[tuple[Any, ...]], Any]:
    return build(step.expr, _SCOPE)


def run(step: Step, values: Sequence[Any], others: Sequence[Any] | None = None) -> list[Any]:
    """What a step gives for each value, with `None` for no value."""
    return run_rows(_compiled(step), zip(values, others or values, strict=False))


def run_rows(function: Callable[[Any], Any], rows: Iterable[Any]) -> list[Any]:
    results = []
    for row in rows:
        try:
            results.append(function(row))
        except Failure:
            results.append(None)
    return results


@lru_cache(maxsize=8192)
def _locator(step: Step) -> tuple[Callable[..., Span], list[Any]]:
    assert isinstance(step.expr, tree.Call)
    span = OPERATORS[step.expr.operator].span
    assert span, "a selector's operator says where its part is"
    return span, _constants(step.expr, 1)


def locate(step: Step, texts: Iterable[str | None]) -> list[Span | None]:
    """Where a selector's step finds its part in each text."""
    span, constants = _locator(step)
    found: list[Span | None] = []
    for text in texts:
        try:
            found.append(None if text is None else span(text, *constants))
        except Failure:
            found.append(None)
    return found


def parts_at(texts: Iterable[Any], spans: Iterable[Span | None]) -> list[str | None]:
    return [
        text[span[0] : span[1]] if span else None for text, span in zip(texts, spans, strict=False)
    ]


@lru_cache(maxsize=8192)
def _position(step: Step) -> Any:
    if isinstance(step.expr, tree.Call):
        return OPERATORS[step.expr.operator].function(*_constants(step.expr, 0))
    return int(step.expr.value) if isinstance(step.expr, tree.Number) else len


def offsets(step: Step, texts: Iterable[str | None]) -> tuple[int, ...]:
    """Where a position lies in each text."""
    position, found = _position(step), []
    for text in texts:
        try:
            found.append(NOWHERE if text is None else offset(text, position))
        except Failure:
            found.append(NOWHERE)
    return tuple(found)


def substitute(expr: Expr, values: dict[Expr, Expr]) -> Expr:
    if isinstance(expr, tree.Name):
        return values.get(expr, expr)
    return tree.map_children(expr, lambda child: substitute(child, values))


def then(first: Step, second: Step) -> Step:
    """One step that does both."""
    expr = substitute(second.expr, {IT: first.expr})
    return Step(expr, first.cost + second.cost, first.tags + second.tags)


def written(expr: Expr, arguments: Sequence[Expr], names: tuple[str, ...]) -> Expr:
    """A step on its arguments, in a transform whose parameters may hide a class."""
    values: dict[Expr, Expr] = dict(zip((IT, OTHER), arguments, strict=False))
    values |= {tree.Name(n): tree.Regex(CLASSES[n].source) for n in names if n in CLASSES}
    return _written(expr, values, names)


def _written(node: Expr, values: dict[Expr, Expr], names: tuple[str, ...]) -> Expr:
    if isinstance(node, tree.Each) and node.name == ITEM.name:
        inner = {each.name for each in tree.walk(node.body) if isinstance(each, tree.Each)}
        spare = (each for each in _LOOP_NAMES if each not in inner)
        name = min(spare, key=lambda each: each in names)
        body = substitute(node.body, values | {ITEM: tree.Name(name)})
        return tree.Each(name, _written(node.value, values, names), body)
    if isinstance(node, tree.Name):
        return values.get(node, node)
    return tree.map_children(node, lambda child: _written(child, values, names))
