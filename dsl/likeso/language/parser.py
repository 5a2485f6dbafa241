"""Turns text into a checked document. It never fails: what is wrong comes back as problems."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple, TypeAlias

from likeso.errors import LikesoError
from likeso.language.blocks import blocks, has_blank_line, statements
from likeso.language.document import (
    Block,
    Data,
    Document,
    Labelled,
    Parsed,
    Transform,
    Unlabelled,
    Word,
    moved,
)
from likeso.language.limits import LARGEST_BODY, LARGEST_FILE, MOST_BLOCKS
from likeso.language.messages import quoted
from likeso.language.problem import Problem, Refusal
from likeso.language.signatures import check_transform
from likeso.language.slips import adrift, suspect_escapes
from likeso.language.syntax import Allow, Bodies, read_expression, read_statement
from likeso.language.tokens import Token, decode, scan
from likeso.language.tree import Expr, Span

# Past this many in one block, it is not likeso at all, and the rest of its annotations go unread.
_MOST_SYNTAX_ERRORS = 100

_Parts: TypeAlias = Sequence[tuple[int, Parsed]]


def parse(text: str, earlier: Document | None = None) -> Document:
    """Given an earlier version of the file, only the blocks around what changed are read again."""
    if len(text) > LARGEST_FILE:
        return _too_large(text, f"{LARGEST_FILE:,} characters; keep rows in `@data`")
    old = earlier or Document("", (), ())
    head, spans, tail = _find_blocks(text, old)
    if len(head) + len(spans) + len(tail) > MOST_BLOCKS:
        return _too_large(text, f"{MOST_BLOCKS:,} transforms or stray paragraphs; split it up")
    known = {each.source: each for _, each in old.parts[len(head) : len(old.parts) - len(tail)]}
    rows = {
        source[slice(*row.span)]: row
        for source, parsed in known.items()
        if parsed.transform
        for row in parsed.transform.rows
    }
    read = ((a, known.get(text[a:b]) or parse_block(text[a:b], rows)) for a, b in spans)
    return _document(text, (*head, *read, *tail))


def _document(text: str, parts: tuple[tuple[int, Parsed], ...]) -> Document:
    """Adds what only the whole file shows: names used twice, and annotations under a transform."""
    problems: list[Problem] = []
    placed: list[Block] = []
    names: set[str] = set()
    columns: set[str] = set()
    for start, (_, transform, own, slips, if_below) in parts:
        if transform and (transform.name in names or not columns.isdisjoint(transform.outputs)):
            own = (*own, _used_twice(transform, names, columns))
        in_file = _moved(own, start) if own else ()
        problems += in_file
        if transform:
            if if_below and placed and not has_blank_line(text, placed[-1].span.end, start):
                slips = (if_below, *slips)
            names.add(transform.name)
            columns.update(transform.outputs)
            placed.append(Block(start, transform, in_file, slips))
    return Document(text, tuple(placed), tuple(problems), parts)


def _used_twice(transform: Transform, names: set[str], columns: set[str]) -> Problem:
    if transform.name in names:
        message = f"there is already a transform named {quoted(transform.name)}; rename one"
        return Problem("duplicate-name", message, transform.name_span)
    column = next(word for word in transform.columns if word.value in columns)
    message = f"a transform above already gives a column named {quoted(column.value)}; rename one"
    return Problem("duplicate-name", message, column.span)


def _find_blocks(text: str, old: Document) -> tuple[_Parts, list[Span], _Parts]:
    """The old parts before a change, the spans of the blocks around it, and the old parts after."""
    shared = min(len(text), len(old.text))
    same_start = _longest(shared, lambda n: text.startswith(old.text[:n]))
    same_end = _longest(shared - same_start, lambda n: text.endswith(old.text[-n:]))
    starts, shift = [start for start, _ in old.parts], len(text) - len(old.text)
    # Where a block ends depends on how the next one starts, so the one before is found again too.
    first = max(bisect_right(starts, same_start) - 2, 0)
    spans: list[Span] = []
    for span in islice(blocks(text, starts[first] if first else 0), MOST_BLOCKS + 1):
        if span.start >= len(text) - same_end and span.start - shift in starts:
            rest = old.parts[starts.index(span.start - shift) :]
            return old.parts[:first], spans, [(start + shift, each) for start, each in rest]
        spans.append(span)
    return old.parts[:first], spans, ()


def _longest(most: int, holds: Callable[[int], bool]) -> int:
    """The greatest length up to `most` that holds, where every shorter one does too."""
    return bisect_left(range(1, most + 1), True, key=lambda length: not holds(length))


def _moved(problems: tuple[Problem, ...], by: int) -> tuple[Problem, ...]:
    in_order = sorted(problems, key=lambda problem: problem.span)
    return tuple(replace(p, span=moved(p.span, by)) for p in in_order)


def _too_large(text: str, limit: str) -> Document:
    return Document(
        text, (), (Problem("too-large", f"the file has more than {limit}", Span(0, 1)),)
    )


def parse_expression(source: str) -> Expr:
    """The tree of a program's source, unchecked. Raises `LikesoError` at a syntax error."""
    tokens = _code(source, Span(0, len(source)))
    if not tokens:
        raise LikesoError("the program is empty")
    try:
        return read_expression(tokens)
    except Refusal as refusal:
        problem = refusal.problem
        raise LikesoError(f"at character {problem.span.start + 1}: {problem.message}") from None


def _code(source: str, span: Span) -> list[Token]:
    """The tokens other than comments, up to one past the limit."""
    code = (token for token in scan(source, *span) if token.kind != "comment")
    return list(islice(code, LARGEST_BODY + 1))


def parse_block(source: str, known: Mapping[str, Labelled | Unlabelled] | None = None) -> Parsed:
    """`known` has examples and inputs that were read before, by their text."""
    problems: list[Problem] = []
    read: list[object] = []
    tokens = []
    spans = list(statements(source))
    for span in spans:
        if len(problems) >= _MOST_SYNTAX_ERRORS and span.end < len(source):
            continue
        if known and span.end < len(source) and (row := known.get(source[slice(*span)])):
            read.append(row.moved(span.start - row.span.start))
            continue
        tokens = _code(source, span)
        try:
            read.append(read_statement(tokens))
        except Refusal as refusal:
            problems.append(refusal.problem)
    header = _header(tokens)
    if not header.names:
        if not problems and tokens[0].kind == "annotation":
            message = "this annotation has no transform below it; annotations go above theirs"
            problems.append(Problem("syntax-error", message, Span(0, tokens[-1].span.end)))
        return Parsed(source, None, tuple(problems))
    name, *parameters = header.names
    transform = Transform(
        source=source,
        name=name.value,
        name_span=name.span,
        parameters=tuple(word.value for word in parameters),
        parameter_spans=tuple(word.span for word in parameters),
        named_outputs=tuple(header.outputs),
        header_span=header.span,
        bodies=next((each.programs for each in read if isinstance(each, Bodies)), ()),
        body_span=header.body_span,
        labelled=tuple(each for each in read if isinstance(each, Labelled)),
        unlabelled=tuple(each for each in read if isinstance(each, Unlabelled)),
        data=tuple(each for each in read if isinstance(each, Data)),
        allowed=tuple(code for each in read if isinstance(each, Allow) for code in each.codes),
    )
    found = (*problems, *check_transform(transform))
    slips = tuple(suspect_escapes(source, transform.data))
    return Parsed(source, replace(transform, problems=found), found, slips, adrift(source, spans))


class _Header(NamedTuple):
    names: list[Word]
    """The transform's own, and its parameters."""
    outputs: list[Word]
    span: Span
    body_span: Span


def _header(tokens: list[Token]) -> _Header:
    """As far as it can be read."""
    header = list(takewhile(lambda token: token.text != "=", tokens)) or tokens
    body, end = tokens[len(header) + 1 :], tokens[-1].span.end
    to_arrow = list(takewhile(lambda token: token.text != "->", header))
    is_named = tokens[0].text == "transform" and header[1:] and header[1].kind == "name"
    return _Header(
        _names(to_arrow) if is_named else [],
        _names(header[len(to_arrow) :]),
        Span(tokens[0].span.start, header[-1].span.end),
        Span(body[0].span.start if body else end, end),
    )


def _names(tokens: list[Token]) -> list[Word]:
    names = []
    with suppress(Refusal):
        for token in tokens:
            if token.kind == "name":
                names.append(Word(decode(token), token.span))
    return names
