"""Runs the grammar over one statement's tokens, and builds what they mean."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import lark

from likeso.language import tree
from likeso.language.data_options import Option, data_statement
from likeso.language.document import Data, Labelled, Unlabelled, Word
from likeso.language.limits import DEEPEST_NESTING, LARGEST_BODY
from likeso.language.mistakes import explain
from likeso.language.problem import Refusal
from likeso.language.tokens import Token, decode
from likeso.language.tree import Expr, Span


class Bodies(NamedTuple):
    programs: tuple[Expr, ...]


class Allow(NamedTuple):
    codes: tuple[Word, ...]


class _Built(NamedTuple):
    value: Any
    span: Span
    depth: int


def _reduce(build: Callable[..., Any], children: list[Any]) -> _Built:
    """Calls a rule's builder with its span and its parts, less keywords and punctuation."""
    found = [child if isinstance(child, _Built) else child.value for child in children]
    span = Span(found[0].span.start, found[-1].span.end)
    built = [part for part in found if isinstance(part, _Built)]
    parts = [
        part.value if isinstance(part, _Built) else part
        for part in found
        if isinstance(part, _Built) or part.kind not in ("keyword", "punctuation", "annotation")
    ]
    value = build(span, *parts)
    depth = max((part.depth for part in built), default=0)
    depth += isinstance(value, tree.Node) and value.span is span
    if depth > DEEPEST_NESTING:
        message = f"this is nested more than {DEEPEST_NESTING} deep; use `lookup`, or split it up"
        raise Refusal("too-large", message, span)
    return _Built(value, span, depth)


def _word(token: Token) -> Word:
    return Word(decode(token), token.span)


def _example(span: Span, inputs: tuple[Any, ...], outputs: tuple[Any, ...]) -> Labelled:
    return Labelled(inputs[0], outputs[0], span, inputs[1], outputs[1])


def _definition(span: Span, name: Token, parameters: object, *rest: Any) -> Any:
    """The parser reads the header by itself, since it needs the names of a broken transform too."""
    *outputs, bodies = rest
    if not decode(name):
        raise Refusal("syntax-error", "a transform needs a name", name.span)
    for output in (word for names in outputs for word in names):
        if not output.value:
            raise Refusal("syntax-error", "an output needs a name", output.span)
    return bodies


_RULES: dict[str, Callable[..., Any]] = {
    "example": _example,
    "input": lambda span, inputs: Unlabelled(inputs[0], span, inputs[1]),
    "data": lambda _, path, *options: data_statement(_word(path), options),
    "option": lambda _, name, value: Option(_word(name), _word(value)),
    "allow": lambda _, *codes: Allow(codes),
    "definition": _definition,
    "values": lambda _, *values: tuple(zip(*values, strict=True)),
    "value": lambda span, string=None: (string and decode(string), span),
    "code": lambda _, code: _word(code),
    "names": lambda _, *names: tuple(map(_word, names)),
    "outputs": lambda _, names: names,
    "bodies": lambda _, *programs: Bodies(programs),
    "let": lambda span, name, value, body: tree.Let(decode(name), value, body, span=span),
    "branch": lambda span, *parts: tree.If(*parts, span=span),
    "fallback": lambda span, *parts: tree.Fallback(parts, span=span),
    "concat": lambda span, *parts: tree.Concat(parts, span=span),
    "hole": lambda span: tree.Hole(span=span),
    "null": lambda span: tree.Null(span=span),
    "end": lambda span: tree.End(span=span),
    "text": lambda span, token: tree.Text(decode(token), span=span),
    "number": lambda span, token: tree.Number(Decimal(token.text), span=span),
    "regex": lambda span, token: tree.Regex(decode(token), span=span),
    "name": lambda span, token: tree.Name(decode(token), span=span),
    "call": lambda span, name, *arguments: tree.Call(decode(name), arguments, span=span),
    "items": lambda span, *parts: tree.Items(parts, span=span),
    "each": lambda span, body, name, value: tree.Each(decode(name), value, body, span=span),
    "table": lambda span, *entries: tree.Table(entries, span=span),
    "entry": lambda _, key, value: (decode(key), value[0]),
    "group": lambda _, inner: inner,
}


class _Builder:
    """Lark asks its transformer for one callback for each rule."""

    def __getattr__(self, rule: str) -> Callable[[list[Any]], _Built]:
        if rule not in _RULES:
            raise AttributeError(rule)
        return lambda children: _reduce(_RULES[rule], children)


@cache
def _grammar(start: str) -> tuple[lark.Lark, dict[str, str]]:
    """The parser, and its name for each keyword and mark."""
    parser = lark.Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=start,
        keep_all_tokens=True,
        transformer=_Builder(),
    )
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


def _run(tokens: list[Token], start: str) -> Any:
    if len(tokens) > LARGEST_BODY:
        message = f"this has more than {LARGEST_BODY:,} tokens; split it up"
        raise Refusal("too-large", message, tokens[0].span)
    parser, terminals = _grammar(start)
    state = parser.parse_interactive("")
    at = 0
    try:
        for at, token in enumerate(tokens):  # noqa: B007
            fed = lark.Token(terminals.get(token.text) or token.kind.upper(), "")
            fed.value = token
            state.feed_token(fed)
        at = len(tokens)
        return state.feed_token(lark.Token("$END", "")).value
    except lark.UnexpectedToken:
        raise Refusal("syntax-error", *explain(tokens, at, start == "statement")) from None


def read_statement(tokens: list[Token]) -> Labelled | Unlabelled | Data | Allow | Bodies:
    """An annotation, or a transform's bodies, from tokens without comments. Raises `Refusal`."""
    return _run(tokens, "statement")  # type: ignore[no-any-return]


def read_expression(tokens: list[Token]) -> Expr:
    return _run(tokens, "expression")  # type: ignore[no-any-return]
