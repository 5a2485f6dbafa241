"""Small edits to a file that keep its comments and line endings."""

from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import NamedTuple

from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.jobs.report import Alternative
from likeso.language.blocks import LINE_BREAK
from likeso.language.document import Block
from likeso.language.formatter import body_edit, format_source
from likeso.language.lines import split_lines
from likeso.language.printer import show_example, show_value
from likeso.language.program import Program
from likeso.language.tokens import tokenize
from likeso.language.tree import Row, Span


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


def use_programs(block: Block, programs: Iterable[Program], newline: str) -> list[Edit]:
    """Takes one for each output. Comments inside the old ones move to above `transform`."""
    transform, bodies = block.transform, tuple(program.body for program in programs)
    if bodies == transform.bodies:
        return []
    (start, end), text = body_edit(transform, bodies, newline)
    if text[0] == transform.source[start] == " ":
        start, text = start + 1, text[1:]
    comments = (t.text for t in tokenize(transform.source, start, end) if t.kind == "comment")
    kept = "".join(comment + newline for comment in comments)
    above = [insertion(block, transform.header_span.start, kept)] if kept else []
    return [*above, Edit(block.at(Span(start, end)), text)]


def choose(
    block: Block, analysed: AnalysedTransform, output: int, chosen: Alternative, newline: str
) -> list[Edit]:
    """Takes a program for one output, and keeps the row that tells it apart as an example.

    Without that example, the doubt that the choice answers would be raised again.
    """
    programs = list(analysed.programs or ())
    programs[output : output + 1] = [chosen.program]
    settling = [] if chosen.row is None else add_example(block, chosen.row, chosen.answer, newline)
    return settling + use_programs(block, programs, newline)


def add_example(block: Block, row: Row, outputs: Sequence[str | None], newline: str) -> list[Edit]:
    """The row's own `@input` becomes the example. Any other goes below the last example."""
    transform = block.transform
    for cells, (start, end), _ in transform.unlabelled:
        if cells == row:
            keyword = Span(start, start + len("@input"))
            arrow = f" -> {', '.join(map(show_value, outputs))}"
            return [Edit(block.at(keyword), "@example"), insertion(block, end, arrow)]
    line = show_example(row, outputs) + newline
    if not transform.labelled:
        return [insertion(block, transform.header_span.start, line)]
    return [insertion(block, whole_lines(transform.source, transform.labelled[-1].span).end, line)]


def remove_annotation(block: Block, part: Span) -> Edit:
    """Takes out the lines of a part of the transform."""
    return Edit(block.at(whole_lines(block.transform.source, part)), "")


def whole_lines(source: str, span: Span) -> Span:
    """The lines of an annotation, with the last line break."""
    start = max(source.rfind(mark, 0, span.start) for mark in "\r\n") + 1
    line_end = LINE_BREAK.search(source, span.end)
    assert line_end, "the transform is below its annotations"
    return Span(start, line_end.end())


def allow(block: Block, code: str, newline: str) -> list[Edit]:
    transform = block.transform
    if transform.allowed:
        return [insertion(block, transform.allowed[-1].span.end, f", {code}")]
    return [insertion(block, transform.header_span.start, f"@allow {code}{newline}")]


def formatting(text: str) -> list[Edit]:
    return difference(text, format_source(text))


def difference(text: str, new_text: str) -> list[Edit]:
    """One edit, from the first line that changes to the last."""
    old, new = split_lines(text), split_lines(new_text)
    if old == new:
        return []
    head = len(commonprefix([old, new]))  # noqa: RUF071
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    span = Span(sum(map(len, old[:head])), sum(map(len, old[: len(old) - tail])))
    return [Edit(span, "".join(new[head : len(new) - tail]))]


def insertion(block: Block, at: int, text: str) -> Edit:
    return Edit(block.at(Span(at, at)), text)
