"""Help while typing: completion and signatures. Both go by tokens, since the text is half done."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from likeso.analysis.assists.hover import operator_help
from likeso.analysis.diagnostics import pages
from likeso.analysis.diagnostics.diagnostic import CODES, ERRORS
from likeso.analysis.jobs.job import DataFile, data_file, data_files
from likeso.analysis.table_files import tables_in
from likeso.language.blocks import statements
from likeso.language.data_options import DATA_OPTIONS, is_remote
from likeso.language.document import Data, Document
from likeso.language.mistakes import ANNOTATIONS
from likeso.language.operators import CLASSES, OPERATORS
from likeso.language.printer import KEYWORDS, show_name, show_value
from likeso.language.problem import Refusal
from likeso.language.tokens import Token, decode, tokenize
from likeso.language.tree import Span
from likeso.language.types import parameter_label, signature


class Completion(NamedTuple):
    text: str
    kind: Literal[
        "keyword", "operator", "class", "parameter", "column", "code", "file", "folder", "sheet"
    ]
    detail: str = ""
    help: str = ""


@dataclass(frozen=True)
class Completions:
    replaces: Span
    items: Sequence[Completion] = ()
    columns_of: tuple[DataFile, ...] = ()
    """The tables whose columns belong among the items. Reading them may be slow."""
    sheets_of: tuple[DataFile, ...] = ()
    in_backticks: bool = False
    """Whether what is typed so far starts with one."""


class Signature(NamedTuple):
    label: str
    help: str
    parameters: list[str]
    active: int


def completions(document: Document, offset: int, folder: Path | None) -> Completions:
    tokens, replaces = _statement(document, offset), Span(offset, offset)
    if tokens[1:] and tokens[0].text == "@data" and _is_in_string(tokens[-1], offset):
        return _in_data_string(tokens, offset, folder)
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
    if texts[0] == "@data" and texts[-1] == ",":
        options = [Completion(name, "keyword") for name in DATA_OPTIONS if name not in texts]
        return Completions(replaces, options)
    if texts[0] == "@allow":
        if texts[-1] == "-" and len(tokens) > 2:
            replaces = Span(tokens[-2].span.start, offset)
        codes = (code for code in CODES if code not in ERRORS)
        items = [Completion(code, "code", help=pages.sections(code)["What"]) for code in codes]
        return Completions(replaces, items)
    block = document.block_at(tokens[0].span.start)
    if texts[0] != "transform" or block is None:
        return Completions(replaces)
    typed = document.text[slice(*replaces)]
    if "=" in texts:
        # After a whole keyword, such as `in`, Enter may follow, and must not take an item.
        items = [] if typed in KEYWORDS else list(_in_program(block.transform.parameters, texts))
        return Completions(replaces, items, in_backticks=typed.startswith("`"))
    tables = data_files(block.transform, folder) if "(" in texts and ")" not in texts else ()
    return Completions(replaces, columns_of=tables, in_backticks=typed.startswith("`"))


def _is_in_string(token: Token, offset: int) -> bool:
    return token.text.startswith('"') and (token.kind == "error" or offset < token.span.end)


def _in_data_string(tokens: list[Token], offset: int, folder: Path | None) -> Completions:
    """In the path, the tables and folders there. After `sheet =`, the workbook's sheets."""
    string = tokens[-1]
    typed = string.text[1 : offset - string.span.start]
    end = string.span.end - (string.kind == "string")
    if len(tokens) == 2:
        parent = typed[: typed.rfind("/") + 1]
        replaces = Span(string.span.start + 1 + len(parent), end)
        if folder is None or is_remote(typed):
            return Completions(replaces)
        listed = tables_in(folder / parent)
        items = [Completion(show_value(name)[1:-1], "file") for name in listed.tables]
        items += [Completion(show_value(name)[1:-1] + "/", "folder") for name in listed.folders]
        return Completions(replaces, items)
    replaces = Span(string.span.start + 1, end)
    if tokens[-3].text == "sheet" and tokens[1].kind == "string":
        with suppress(Refusal):
            workbook = data_file(Data(decode(tokens[1]), tokens[1].span), folder)
            return Completions(replaces, sheets_of=(workbook,))
    return Completions(replaces)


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
