"""Hover on an ambiguity, an example, an operator, a class, a code or a transform."""

from collections.abc import Iterator
from inspect import getdoc
from typing import NamedTuple

from likeso.analysis import pages, wording
from likeso.analysis.assists.markdown import code, fenced
from likeso.analysis.assists.state import summary
from likeso.analysis.diagnostic import CODES
from likeso.analysis.subject import Subject
from likeso.language import tree
from likeso.language.document import Block
from likeso.language.english import describe, phrase
from likeso.language.operators import CLASSES, OPERATORS, Operator
from likeso.language.printer import show_name, show_value
from likeso.language.trace import Traced, trace
from likeso.language.tree import Row, Span
from likeso.language.types import signature
from likeso.result import Ambiguity


class Hover(NamedTuple):
    markdown: str
    span: Span


def hover(block: Block, subject: Subject, offset: int) -> Hover | None:
    """On a doubt it shows nothing else, so that it stays short enough to read at a glance."""
    at = offset - block.offset
    here = [each for each in subject.diagnostics if each.span.start <= at < each.span.end]
    found = [
        Hover(_rivals(subject, each.doubt.ambiguity), each.span)
        for each in here
        if each.doubt and each.doubt.ambiguity
    ]
    if not found:
        found = [*(Hover(_page(each.code), each.span) for each in here), *_element(subject, at)]
    if not found:
        return None
    return Hover("\n\n".join(each.markdown for each in found), block.at(found[0].span))


def operator_help(operator: Operator) -> str:
    return getdoc(operator.function) or ""


def _page(name: str) -> str:
    sections = pages.sections(name)
    return f"**{name}**: {sections['What']} {sections['Why']} {sections['Fix']}"


def _rivals(subject: Subject, doubt: Ambiguity) -> str:
    row = code(", ".join(map(show_value, doubt.input)))
    odds = "" if doubt.probability is None else f" (detector: {wording.percent(doubt.probability)})"
    programs = fenced(
        "likeso",
        f"{subject.program}  -> {show_value(doubt.output)}  # {doubt.reading}",
        f"{doubt.rival}  -> {show_value(doubt.rival_output)}  # {doubt.rival_reading}",
    )
    return (
        f"**{doubt.kind}**{odds}: Two programs fit, and differ on the"
        f" {'' if doubt.real else 'made-up '}input {row}\n{programs}"
    )


def _element(subject: Subject, at: int) -> Iterator[Hover]:
    transform = subject.transform
    for index, labelled in enumerate(transform.labelled):
        if labelled.span.start <= at < labelled.span.end and (text := _example(subject, index)):
            yield Hover(text, labelled.span)
    for unlabelled, outcome in zip(transform.unlabelled, subject.inputs, strict=False):
        if unlabelled.span.start <= at < unlabelled.span.end:
            given = outcome.failure or show_value(outcome.value)
            verb = "fails:" if outcome.failure else "gives"
            yield Hover(f"The program {verb} {code(given)}", unlabelled.span)
    for name, span in transform.allowed:
        if span.start <= at < span.end and name in CODES:
            yield Hover(_page(name), span)
    header = transform.header_span
    if header.start <= at < header.end:
        yield Hover(_transform(subject), header)
    elif transform.body and transform.body_span.start <= at < transform.body_span.end:
        yield _built_in(subject, at) or Hover(_transform(subject), transform.body_span)


def _example(subject: Subject, index: int) -> str | None:
    """Which piece came from where."""
    program, row = subject.program, subject.transform.examples[index].inputs
    traces = subject.study.traces if subject.study else ()
    if index < len(traces):
        pieces = list(traces[index])
    else:
        pieces = trace(subject.quick_program, row) if subject.quick_program else []
    if not (pieces and program):
        return None
    output = (subject.examples[index].value if subject.examples else None) or (
        subject.transform.examples[index].output or ""
    )
    lines = (
        f"{show_value(output[slice(*piece.output)])}  # {phrase(piece.expr, program.parameters)}"
        + _source(piece, program.parameters, row)
        for piece in pieces
    )
    return "Where each piece of the output comes from:\n\n" + fenced("likeso", *lines)


def _source(piece: Traced, parameters: tuple[str, ...], row: Row) -> str:
    if piece.column is None or piece.source is None:
        return ""
    cell, (start, end) = row[piece.column] or "", piece.source
    before, after = cell[:start], cell[end:]
    marked = f"{before[-20:]}[{wording.clipped(cell[start:end])}]{after[:20]}"
    cut = "…" * (len(before) > 20) + marked + "…" * (len(after) > 20)
    return f", from {show_name(parameters[piece.column])}: {cut}"


def _built_in(subject: Subject, at: int) -> Hover | None:
    transform = subject.transform
    nodes = list(tree.walk(transform.body)) if transform.body else []
    bound = {node.name for node in nodes if isinstance(node, tree.Let | tree.Each)}
    classes = CLASSES.keys() - bound - set(transform.parameters)
    for node in nodes:
        start = node.span.start if node.span else 0
        match node:
            case tree.Call(name) if name in OPERATORS and start <= at < start + len(name):
                operator = OPERATORS[name]
                text = f"{fenced('likeso', signature(operator))}\n\n{operator_help(operator)}"
                return Hover(text, Span(start, start + len(name)))
            case tree.Name(name) if name in classes and start <= at < start + len(name):
                text = f"The class `{name}` matches {code(f'/{CLASSES[name].source}/')}"
                return Hover(text, Span(start, start + len(name)))
    return None


def _transform(subject: Subject) -> str:
    transform, program = subject.transform, subject.program
    head = (
        f"transform {show_name(transform.name)}({', '.join(map(show_name, transform.parameters))})"
    )
    parts = [fenced("likeso", f"{head} = {program}" if program else head)]
    if program:
        parts.append(fenced("text", wording.sentence(describe(program.body, program.parameters))))
    return "\n\n".join([*parts, summary(subject)])
