"""Formats a file. It changes spacing, brackets and line breaks, and no literal or comment."""

from collections.abc import Sequence

import regex

from likeso.language.blocks import LINE_BREAK, statements
from likeso.language.document import Parsed, Transform
from likeso.language.layout import lay_out
from likeso.language.limits import LARGEST_BODY
from likeso.language.parser import parse
from likeso.language.printer import show_header
from likeso.language.tokens import SPACE, Token, tokenize
from likeso.language.tree import Expr, Span

UNREADABLE = ("syntax-error", "too-large")
"""The problems that keep a block from being formatted."""

_LITERALS = ("string", "number", "regex")


def line_ending(text: str) -> str:
    """The one that ends the first line with something on it."""
    found = LINE_BREAK.search(regex.sub(rf"\A(?:{SPACE}|\s)++", "", text))
    return found[0] if found else "\n"


def body_edit(
    transform: Transform, body: Expr | Sequence[Expr], newline: str = "\n"
) -> tuple[Span, str]:
    """What to replace, and with what, to give a transform a new body, or one for each output."""
    start, end = transform.body_span
    before = tokenize(transform.source, transform.header_span.end, start)
    if not before or before[-1].kind == "comment":
        return transform.body_span, lay_out(body, 0, newline).lstrip()
    return Span(before[-1].span.end, end), lay_out(body, len(_header(transform)), newline)


def format_source(text: str) -> str:
    """The formatted file. A block that does not parse stays as it is."""
    document = parse(text)
    if document.problems and not document.blocks:
        return text
    lines: list[str] = []
    newline, at = line_ending(text), 0
    slips = {block.offset: block.slips for block in document.blocks}
    for start, parsed in document.parts:
        gap = _gap(text, at, start)
        # A blank line above a misplaced annotation would hide the slip.
        lines += gap if "" in gap or parsed.adrift in slips.get(start, ()) else ["", *gap]
        lines.append(_block(parsed, newline))
        at = start + len(parsed.source)
    formatted = newline.join(lines + _gap(text, at, len(text))).strip("\r\n")
    return "\ufeff" * text.startswith("\ufeff") + formatted + newline * bool(formatted)


def _gap(text: str, start: int, end: int) -> list[str]:
    """The comments between two statements, with one blank line for each run of them."""
    lines = LINE_BREAK.split(text[start:end])
    kept: list[str] = []
    # The first line is the end of the statement above, and the last the indent of the one below.
    for line in lines[bool(start) : None if end == len(text) else -1]:
        comment = line[line.index("#") :].rstrip() if "#" in line else ""
        if comment or kept[-1:] != [""]:
            kept.append(comment)
    return kept


def _block(parsed: Parsed, newline: str) -> str:
    source, transform, problems = parsed.source, parsed.transform, parsed.problems
    if not transform or any(p.code in UNREADABLE for p in problems):
        return source
    lines, at = [], 0
    for start, end in statements(source):
        if at:
            lines += _gap(source, at, start)
        lines.append(_statement(transform, Span(start, end), newline))
        at = end
    return newline.join(lines)


def _statement(transform: Transform, span: Span, newline: str) -> str:
    tokens = tokenize(transform.source, *span)
    comment = f"  {tokens.pop().text.rstrip()}" if tokens[-1].kind == "comment" else ""
    if all(token.kind != "comment" for token in tokens):
        if tokens[0].kind == "annotation":
            spaced = (token.text if token.text == "," else f" {token.text}" for token in tokens)
            return "".join(spaced).lstrip() + comment
        header = _header(transform)
        laid_out = header + lay_out(transform.bodies, len(header), newline)
        # The commas that end broken lists count as tokens, and must not pass the limit.
        if len(new := tokenize(laid_out)) <= LARGEST_BODY:
            return _respelled(laid_out, new, tokens) + comment
    # With comments inside, only the author knows which line each belongs to.
    lines = LINE_BREAK.split(transform.source[span.start : span.end])
    return newline.join(line.rstrip() for line in lines)


def _header(transform: Transform) -> str:
    outputs = [word.value for word in transform.named_outputs]
    return show_header(transform.name, transform.parameters, outputs)


def _respelled(text: str, tokens: list[Token], written: list[Token]) -> str:
    """Spells each literal as its author did: an escape is often there to be seen."""
    pieces: list[str] = []
    at = 0
    literals = ([t for t in each if t.kind in _LITERALS] for each in (tokens, written))
    for new, old in zip(*literals, strict=True):
        pieces += text[at : new.span.start], old.text
        at = new.span.end
    return "".join(pieces) + text[at:]
