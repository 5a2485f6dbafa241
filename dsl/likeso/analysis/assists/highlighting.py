"""What each token is, for colouring."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from likeso.analysis.assists.names import bindings
from likeso.language.data_options import DATA_OPTIONS
from likeso.language.document import Document
from likeso.language.operators import CLASSES, OPERATORS
from likeso.language.tokens import tokenize
from likeso.language.tree import Span

Role: TypeAlias = Literal[
    "comment", "annotation", "keyword", "string", "number", "regex", "mark", "code",
    "transform", "parameter", "output", "variable", "operator", "class", "option",
]  # fmt: skip

_MARKS = ("->", "+", "=", "?")


def roles(document: Document) -> Iterator[tuple[Span, Role]]:
    """In order. No span crosses a line."""
    known: dict[Span, Role] = {}
    for block in document.blocks:
        known |= {block.at(word.span): "code" for word in block.transform.allowed}
        for binding in bindings(block.transform):
            known |= {block.at(span): binding.kind for span in binding.spans}
    tokens = tokenize(document.text) if document.blocks else []
    for (kind, text, span), following in zip(tokens, [*tokens[1:], None], strict=False):
        if span in known:
            yield span, known[span]
        elif kind == "name":
            if following and following.text == "(" and text in OPERATORS:
                yield span, "operator"
            elif following and following.text == "=" and text in DATA_OPTIONS:
                yield span, "option"
            elif text in CLASSES:
                yield span, "class"
        elif kind == "punctuation":
            if text in _MARKS:
                yield span, "mark"
        elif kind != "error":
            yield span, kind
