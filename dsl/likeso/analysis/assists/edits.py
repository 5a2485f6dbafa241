"""Small edits to a file that keep its comments and line endings."""

from os.path import commonprefix
from typing import NamedTuple

from likeso.language.blocks import LINE_BREAK
from likeso.language.document import Block
from likeso.language.formatter import body_edit, format_source
from likeso.language.lines import split_lines
from likeso.language.printer import show_value
from likeso.language.tokens import tokenize
from likeso.language.tree import Expr, Row, Span, Value


class Edit(NamedTuple):
    span: Span
    text: str


def applied(text: str, edits: list[Edit]) -> str:
    """Edits at one place go in in the order given."""
    pieces: list[str] = []
    at = 0
    for (start, end), new in sorted(edits, key=lambda edit: edit.span):
        pieces += text[at:start], new
        at = end
    return "".join(pieces) + text[at:]


def use_program(block: Block, body: Expr, newline: str) -> list[Edit]:
    """Comments inside the old program move to the lines above `transform`."""
    transform = block.transform
    if body == transform.body:
        return []
    (start, end), text = body_edit(transform, body, newline)
    if text[0] == transform.source[start] == " ":
        start, text = start + 1, text[1:]
    comments = (t.text for t in tokenize(transform.source, start, end) if t.kind == "comment")
    kept = "".join(comment + newline for comment in comments)
    above = [_insertion(block, transform.header_span.start, kept)] if kept else []
    return [*above, Edit(block.at(Span(start, end)), text)]


def add_example(block: Block, row: Row, output: Value, newline: str) -> list[Edit]:
    """The row's own `@input` becomes the example. Any other goes below the last example."""
    transform, arrow = block.transform, f" -> {show_value(output)}"
    for cells, (start, end), _ in transform.unlabelled:
        if cells == row:
            keyword = Span(start, start + len("@input"))
            return [Edit(block.at(keyword), "@example"), _insertion(block, end, arrow)]
    line = f"@example {', '.join(map(show_value, row))}{arrow}"
    if not transform.labelled:
        return [_insertion(block, transform.header_span.start, line + newline)]
    line_end = LINE_BREAK.search(transform.source, transform.labelled[-1].span.end)
    assert line_end, "the transform is below its annotations"
    return [_insertion(block, line_end.end(), line + newline)]


def allow(block: Block, code: str, newline: str) -> list[Edit]:
    transform = block.transform
    if transform.allowed:
        return [_insertion(block, transform.allowed[-1].span.end, f", {code}")]
    return [_insertion(block, transform.header_span.start, f"@allow {code}{newline}")]


def formatting(text: str) -> list[Edit]:
    """One edit, from the first line that changes to the last."""
    old, new = split_lines(text), split_lines(format_source(text))
    if old == new:
        return []
    head = len(commonprefix([old, new]))  # noqa: RUF071
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    span = Span(sum(map(len, old[:head])), sum(map(len, old[: len(old) - tail])))
    return [Edit(span, "".join(new[head : len(new) - tail]))]


def _insertion(block: Block, at: int, text: str) -> Edit:
    return Edit(block.at(Span(at, at)), text)
