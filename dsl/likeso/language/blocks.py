"""Finds a file's blocks and their statements from how lines start, so an error cannot spread.

A statement is an annotation or a transform. A block is a transform with its annotations.
"""

from collections.abc import Iterator

import regex

from likeso.language.tokens import SPACE
from likeso.language.tree import Span

LINE_BREAK = regex.compile(r"\r\n?|\n")

# A header with a wrong or missing keyword, and an annotation without its @, start statements too:
# else they would spoil the transform above, and the annotations would go to the wrong one.
_LINE = regex.compile(
    rf"""
    (?P<indent>(?:{SPACE})*+)
    (?: (?P<comment>\#)
      | (?P<header>transform(?![\w\-])|(?:\w++[ ]++)?\w++[ ]*+\([\w ,]*+\)[ ]*+=)
      | (?P<annotation>@|(?:example|input|data)[ ]++"|allow[ ]++\w++-)
      | (?P<other>[^\r\n])
    )?
    [^\r\n]*+(?P<break>\r\n?|\n|\Z)
    """,
    regex.VERBOSE,
)


def _statements(text: str) -> Iterator[tuple[str, Span, bool]]:
    """Each statement's kind, its lines, and whether a blank line stands above it."""
    kind, start, end, apart, blank = "", 0, 0, False, False
    for line in _LINE.finditer(text):
        if line["comment"]:
            continue
        new = "header" if line["header"] else "annotation" if line["annotation"] else ""
        if not new and not line["other"]:
            blank = True
            continue
        if new or not kind or (blank and not line["indent"]):
            if kind:
                yield kind, Span(start, end), apart
            kind, start, apart = new or "stray", line.end("indent"), blank
        end, blank = line.start("break"), False
    if kind:
        yield kind, Span(start, end), apart


def statements(block: str) -> list[Span]:
    return [span for _, span, _ in _statements(block)]


def blocks(text: str) -> Iterator[Span]:
    """Between blocks there are only comments and white space. Stray text may be a block alone."""
    start, end, stray = None, 0, False
    for kind, span, apart in _statements(text):
        if start is not None and stray and apart:
            yield Span(start, end)
            start = None
        stray = start is None and kind == "stray"
        start, end = span.start if start is None else start, span.end
        if kind == "header":
            yield Span(start, end)
            start = None
    if start is not None:
        yield Span(start, end)


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    """Both count from 1."""
    lines = LINE_BREAK.split(text[:offset])
    return len(lines), len(lines[-1]) + 1
