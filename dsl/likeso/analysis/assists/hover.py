"""Hover on an ambiguity, an example, an operator, a class, a code or a transform."""

from collections.abc import Iterator
from inspect import getdoc
from typing import NamedTuple

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists.markdown import code, fenced
from likeso.analysis.assists.summary import summary
from likeso.analysis.diagnostics import pages
from likeso.analysis.diagnostics.diagnostic import CODES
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


def hover(block: Block, analysed: AnalysedTransform, offset: int) -> Hover | None:
    """On a doubt it shows nothing else, so that it stays short enough to read at a glance."""
    at = offset - block.offset
    here = [each for each in analysed.diagnostics if each.span.start <= at < each.span.end]
    found = [
        Hover(_rivals(analysed, each.doubt.ambiguity), each.span)
        for each in here
        if each.doubt and each.doubt.ambiguity
    ]
    if not found:
        found = [*(Hover(_page(each.code), each.span) for each in here), *_element(analysed, at)]
    if not found:
        return None
    return Hover("\n\n".join(each.markdown for each in found), block.at(found[0].span))


def operator_help(operator: Operator) -> str:
    return getdoc(operator.function) or ""


def _page(name: str) -> str:
    sections = pages.sections(name)
    return f"**{name}**: {sections['What']} {sections['Why']} {sections['Fix']}"


def _rivals(analysed: AnalysedTransform, doubt: Ambiguity) -> str:
    row = code(", ".join(map(show_value, doubt.input)))
    odds = "" if doubt.probability is None else f" (detector: {wording.percent(doubt.probability)})"
    programs = fenced(
        "likeso",
        f"{analysed.program}  -> {show_value(doubt.output)}  # {doubt.reading}",
        f"{doubt.rival}  -> {show_value(doubt.rival_output)}  # {doubt.rival_reading}",
    )
    return (
        f"**{doubt.kind}**{odds}: Two programs fit, and differ on the"
        f" {'' if doubt.real else 'made-up '}input {row}\n{programs}"
    )


def _element(analysed: AnalysedTransform, at: int) -> Iterator[Hover]:
    transform = analysed.transform
    for index, labelled in enumerate(transform.labelled):
        if labelled.span.start <= at < labelled.span.end and (text := _example(analysed, index)):
            yield Hover(text, labelled.span)
    for unlabelled, outcome in zip(transform.unlabelled, analysed.inputs, strict=False):
        if unlabelled.span.start <= at < unlabelled.span.end:
            given = outcome.failure or show_value(outcome.value)
            verb = "fails:" if outcome.failure else "gives"
            yield Hover(f"The program {verb} {code(given)}", unlabelled.span)
    for name, span in transform.allowed:
        if span.start <= at < span.end and name in CODES:
            yield Hover(_page(name), span)
    header = transform.header_span
    if header.start <= at < header.end:
        yield Hover(_transform(analysed), header)
    elif transform.body and transform.body_span.start <= at < transform.body_span.end:
        yield _built_in(analysed, at) or Hover(_transform(analysed), transform.body_span)


def _example(analysed: AnalysedTransform, index: int) -> str | None:
    """Which piece came from where."""
    program, row = analysed.program, analysed.transform.examples[index].inputs
    traces = analysed.report.traces if analysed.report else ()
    if index < len(traces):
        pieces = list(traces[index])
    else:
        pieces = trace(analysed.quick_program, row) if analysed.quick_program else []
    if not (pieces and program):
        return None
    output = (analysed.examples[index].value if analysed.examples else None) or (
        analysed.transform.examples[index].output or ""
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


def _built_in(analysed: AnalysedTransform, at: int) -> Hover | None:
    transform = analysed.transform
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


def _transform(analysed: AnalysedTransform) -> str:
    transform, program = analysed.transform, analysed.program
    head = (
        f"transform {show_name(transform.name)}({', '.join(map(show_name, transform.parameters))})"
    )
    parts = [fenced("likeso", f"{head} = {program}" if program else head)]
    if program:
        parts.append(fenced("text", wording.sentence(describe(program.body, program.parameters))))
    return "\n\n".join([*parts, summary(analysed)])
