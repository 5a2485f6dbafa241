"""Help while typing: completion and signatures. Both go by tokens, since the text is half done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from likeso.analysis.assists.hover import operator_help
from likeso.analysis.diagnostics import pages
from likeso.analysis.diagnostics.diagnostic import CODES, ERRORS
from likeso.analysis.jobs.job import DataFile, data_files
from likeso.language.blocks import statements
from likeso.language.document import Document
from likeso.language.mistakes import ANNOTATIONS
from likeso.language.operators import CLASSES, OPERATORS
from likeso.language.printer import KEYWORDS, show_name
from likeso.language.tokens import Token, tokenize
from likeso.language.tree import Span
from likeso.language.types import parameter_label, signature
from likeso.tables import TableError, read_header


class Completion(NamedTuple):
    text: str
    kind: Literal["keyword", "operator", "class", "parameter", "column", "code"]
    detail: str = ""
    help: str = ""


@dataclass(frozen=True)
class Completions:
    replaces: Span
    items: Sequence[Completion] = ()
    tables: tuple[DataFile, ...] = ()
    """Those whose `columns` belong among the items. Reading them may be slow."""
    in_backticks: bool = False
    """Whether what is typed so far starts with one."""


class Signature(NamedTuple):
    label: str
    help: str
    parameters: list[str]
    active: int


def completions(document: Document, offset: int, folder: Path | None) -> Completions:
    tokens, replaces = _statement(document, offset), Span(offset, offset)
    if tokens and tokens[-1].span.end >= offset:
        kind, text, (start, end) = tokens[-1]
        if kind in ("name", "keyword", "code", "annotation") or text.startswith("`"):
            replaces = Span(start, offset if kind == "error" else end)
            tokens.pop()
        elif kind == "comment" or offset < end or (kind == "error" and text != "-"):
            return Completions(replaces)
    texts = [token.text for token in tokens]
    above = document.text[tokens[-1].span.end : replaces.start] if tokens else "\n"
    if not tokens or (above.endswith(("\n", "\r")) and texts[0].startswith("@")):
        return Completions(
            replaces, [Completion(w, "keyword") for w in (*ANNOTATIONS, "transform")]
        )
    if texts[0] == "@allow":
        if texts[-1] == "-" and len(tokens) > 2:
            replaces = Span(tokens[-2].span.start, offset)
        codes = (code for code in CODES if code not in ERRORS)
        items = [Completion(code, "code", help=pages.sections(code)["What"]) for code in codes]
        return Completions(replaces, items)
    block = document.block_at(tokens[0].span.start)
    if texts[0] != "transform" or block is None:
        return Completions(replaces)
    items = list(_in_program(block.transform.parameters, texts)) if "=" in texts else []
    tables = (
        data_files(block.transform, folder) if "(" in texts and not {")", "="} & {*texts} else ()
    )
    return Completions(replaces, items, tables, document.text.startswith("`", replaces.start))


def columns(tables: Sequence[DataFile]) -> list[Completion]:
    found = []
    for table in tables:
        try:
            names = read_header(table.path) if table.path else []
        except TableError:
            continue
        found += [Completion(show_name(name), "column", table.written) for name in names]
    return found


def _in_program(parameters: Sequence[str], before: list[str]) -> Iterator[Completion]:
    variables = (b for a, b in pairwise(before) if a in ("let", "for"))
    names = dict.fromkeys([*map(show_name, parameters), *variables])
    yield from (Completion(name, "parameter") for name in names)
    for name, operator in OPERATORS.items():
        yield Completion(name, "operator", signature(operator), operator_help(operator))
    yield from (Completion(name, "class", "class") for name in CLASSES if name not in names)
    yield from (Completion(word, "keyword") for word in sorted(KEYWORDS - {"transform"}))


def signature_at(document: Document, offset: int) -> Signature | None:
    """Of the innermost call that is open at an offset."""
    opened: list[tuple[str, int]] = []
    texts = [token.text for token in _statement(document, offset)]
    body = texts[texts.index("=") :] if "=" in texts else []
    for before, text in pairwise(body):
        if text in ("(", "[", "{"):
            opened.append((before if text == "(" else "", 0))
        elif text in (")", "]", "}"):
            del opened[-1:]
        elif text == "," and opened:
            opened[-1] = opened[-1][0], opened[-1][1] + 1
    for name, commas in reversed(opened):
        if operator := OPERATORS.get(name):
            labels = list(map(parameter_label, operator.parameters))
            active = min(commas, len(labels) - 1)
            return Signature(signature(operator), operator_help(operator), labels, active)
    return None


def _statement(document: Document, offset: int) -> list[Token]:
    """The tokens that start before an offset, from the start of their statement on."""
    text = document.text
    known = [block.offset for block in document.blocks if block.offset < offset]
    start = known[-1] if known else 0
    tokens = [t for t in tokenize(text, start, _line_end(text, offset)) if t.span.start < offset]
    if tokens and tokens[-1].kind == "comment" and tokens[-1].span.end >= offset:
        return tokens[-1:]
    # A letter stands in for what is about to be typed, to see which statement it would join.
    *_, last = statements(text[start:offset] + "x")
    return [t for t in tokens if t.span.start >= start + last.start and t.kind != "comment"]


def _line_end(text: str, offset: int) -> int:
    return len(text) if (end := text.find("\n", offset)) < 0 else end
