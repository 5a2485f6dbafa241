"""Which uses belong to which name, and renaming."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from likeso.analysis.assists.edits import Edit, applied
from likeso.errors import LikesoError
from likeso.language import tree
from likeso.language.document import Block, Document, Transform
from likeso.language.messages import quoted
from likeso.language.parser import parse
from likeso.language.printer import show_name
from likeso.language.tokens import scan
from likeso.language.tree import Expr, Span


@dataclass(frozen=True)
class Binding:
    kind: Literal["transform", "parameter", "output", "variable"]
    name: str
    spans: list[Span] = field(default_factory=list)
    """In the transform: the definition, then each use."""


def bindings(transform: Transform) -> list[Binding]:
    pairs = zip(transform.parameters, transform.parameter_spans, strict=True)
    parameters = [Binding("parameter", name, [span]) for name, span in pairs]
    scope = {each.name: each for each in parameters}
    outputs = [Binding("output", name, [span]) for name, span in transform.named_outputs]
    variables = [
        each for body in transform.bodies for each in _resolve(transform.source, body, scope)
    ]
    own = Binding("transform", transform.name, [transform.name_span])
    return [own, *parameters, *outputs, *variables]


def _resolve(source: str, expr: Expr, scope: Mapping[str, Binding]) -> Iterator[Binding]:
    """Notes each use with its binding, and yields the variables that the expression defines."""
    if isinstance(expr, tree.Name) and expr.name in scope and expr.span:
        scope[expr.name].spans.append(expr.span)
    elif isinstance(expr, tree.Let | tree.Each) and expr.span and expr.body.span:
        start = expr.span.start if isinstance(expr, tree.Let) else expr.body.span.end
        defined = next(token for token in scan(source, start) if token.kind == "name")
        yield (variable := Binding("variable", expr.name, [defined.span]))
        yield from _resolve(source, expr.value, scope)
        yield from _resolve(source, expr.body, {**scope, expr.name: variable})
    else:
        for child in tree.children(expr):
            yield from _resolve(source, child, scope)


def name_at(document: Document, offset: int) -> tuple[Block, Binding, Span] | None:
    """The binding under the cursor, and the span in the file that it has there."""
    if block := document.block_at(offset):
        for binding in bindings(block.transform):
            for span in map(block.at, binding.spans):
                if span.start <= offset <= span.end:
                    return block, binding, span
    return None


def typed_name(typed: str) -> str:
    """What a user means by a name, with or without its backticks."""
    name = typed.strip()
    return name[1:-1] if name.startswith("`") and name.endswith("`") else name


def rename(document: Document, offset: int, name: str) -> list[Edit]:
    """Raises `LikesoError` where the new name would change what the text means.

    For a parameter, `columns.check_same_column` must vouch for the tables too.
    """
    if not (found := name_at(document, offset)):
        raise LikesoError("Only a transform, a parameter, an output or a variable can be renamed.")
    block, binding, _ = found
    if not name:
        raise LikesoError("The new name is empty.")
    if not block.transform.bodies and binding.kind != "transform":
        raise LikesoError("Fix this transform's syntax error first, so that no use is missed.")
    edits = [Edit(block.at(span), show_name(name)) for span in binding.spans]
    after = parse(applied(document.text, edits), document)
    renamed = after.block_at(block.offset)
    if (
        renamed is None
        or len(after.problems) > len(document.problems)
        or _uses(renamed.transform) != _uses(block.transform)
    ):
        raise LikesoError(f"{quoted(name)} already means something else here. Take another name.")
    return edits


def _uses(transform: Transform) -> list[int]:
    return [len(binding.spans) for binding in bindings(transform)]
