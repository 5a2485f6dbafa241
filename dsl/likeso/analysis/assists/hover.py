"""Hover on an ambiguity, an example, a table, an operator, a class, a code or a transform."""

from collections.abc import Iterator
from dataclasses import dataclass
from inspect import getdoc
from typing import NamedTuple

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists.markup import Markup
from likeso.analysis.assists.summary import review_lines, summary
from likeso.analysis.diagnostics import pages
from likeso.analysis.diagnostics.diagnostic import CODES
from likeso.language import tree
from likeso.language.document import Block
from likeso.language.english import describe, phrase
from likeso.language.operators import CLASSES, OPERATORS, Operator
from likeso.language.printer import show_header, show_name, show_value
from likeso.language.trace import Traced, trace
from likeso.language.tree import Row, Span, Value
from likeso.language.types import signature
from likeso.result import Ambiguity

# Characters of a cell that are shown on each side of a piece.
_CONTEXT = 20


class Hover(NamedTuple):
    text: str
    span: Span


def hover(block: Block, analysed: AnalysedTransform, offset: int, markup: Markup) -> Hover | None:
    """On an ambiguity it shows nothing else, so that it stays short enough to read at a glance."""
    writer = _Writer(analysed, offset - block.offset, markup)
    found = list(writer.ambiguities()) or [
        *writer.codes(),
        *writer.annotations(),
        *writer.program(),
    ]
    if not found:
        return None
    return Hover("\n\n".join(each.text for each in found), block.at(found[0].span))


def operator_help(operator: Operator) -> str:
    return getdoc(operator.function) or ""


@dataclass(frozen=True)
class _Writer:
    analysed: AnalysedTransform
    at: int
    markup: Markup

    def _is_here(self, span: Span) -> bool:
        return span.start <= self.at < span.end

    def ambiguities(self) -> Iterator[Hover]:
        for each in self.analysed.diagnostics:
            if self._is_here(each.span) and each.doubt and each.doubt.ambiguity:
                yield Hover(self._rivals(each.doubt.ambiguity, each.output), each.span)

    def _rivals(self, doubt: Ambiguity, output: int) -> str:
        row = self.markup.code(", ".join(map(_shown, doubt.input)))
        program = self.analysed.outputs[output].program
        programs = self.markup.block(
            "likeso",
            f"{program}  -> {_shown(doubt.output)}  # {doubt.reading}",
            f"{doubt.rival}  -> {_shown(doubt.rival_output)}  # {doubt.rival_reading}",
        )
        return (
            f"{self.markup.strong(doubt.kind)}: Two programs fit, and differ on the"
            f" {'' if doubt.real else 'made-up '}input {row}\n{programs}"
        )

    def codes(self) -> Iterator[Hover]:
        """The page of each diagnostic here, and of a code after `@allow`."""
        spans = {
            each.code: each.span for each in self.analysed.diagnostics if self._is_here(each.span)
        }
        spans |= {
            code: span for code, span in self.analysed.transform.allowed if self._is_here(span)
        }
        for code, span in spans.items():
            if code in CODES:
                page = pages.sections(code)
                text = f"{self.markup.strong(code)}: {page['What']} {page['Why']} {page['Fix']}"
                yield Hover(text, span)

    def annotations(self) -> Iterator[Hover]:
        transform = self.analysed.transform
        for index, example in enumerate(transform.labelled):
            if self._is_here(example.span) and (lines := list(self._pieces(index))):
                text = "Where each piece of the output comes from:\n\n"
                yield Hover(text + self.markup.block("likeso", *lines), example.span)
        for index, unlabelled in enumerate(transform.unlabelled):
            if self._is_here(unlabelled.span):
                yield from (Hover(each, unlabelled.span) for each in self._outcomes(index))
        for data in transform.data:
            if self._is_here(data.span):
                yield Hover(self._standing(), data.span)

    def _pieces(self, example: int) -> Iterator[str]:
        """Those of the output under the cursor, or else of all outputs."""
        transform = self.analysed.transform
        labelled = transform.labelled[example]
        here = [at for at, span in enumerate(labelled.output_spans) if self._is_here(span)]
        for output, known in enumerate(self.analysed.outputs):
            if known.program is None or (here and output not in here):
                continue
            if example < len(known.traces):
                pieces = list(known.traces[example])
            else:
                pieces = trace(known.program, labelled.row) if self.analysed.quick else []
            value = known.examples[example].value if known.examples else labelled.outputs[output]
            name = f"{show_name(transform.outputs[output])}: " * (len(transform.outputs) > 1)
            for piece in pieces:
                text = show_value((value or "")[slice(*piece.output)])
                origin = _origin(piece, transform.parameters, labelled.row)
                yield f"{text}  # {name}{phrase(piece.expr, transform.parameters)}{origin}"

    def _outcomes(self, index: int) -> Iterator[str]:
        names, code = self.analysed.transform.outputs, self.markup.code
        for name, known in zip(names, self.analysed.outputs, strict=False):
            for value, failure in known.inputs[index : index + 1]:
                given = wording.NO_VALUE if value is None else code(show_value(value))
                program = f"The program for {code(name)}" if len(names) > 1 else "The program"
                yield f"{program} gives {given}" + (f": {code(failure)}" if failure else "")

    def program(self) -> Iterator[Hover]:
        transform = self.analysed.transform
        if self._is_here(transform.header_span):
            yield Hover(self._transform(), transform.header_span)
        elif transform.bodies and self._is_here(transform.body_span):
            yield self._built_in() or Hover(self._transform(), transform.body_span)

    def _built_in(self) -> Hover | None:
        transform = self.analysed.transform
        nodes = [node for body in transform.bodies for node in tree.walk(body)]
        bound = {node.name for node in nodes if isinstance(node, tree.Let | tree.Each)}
        classes = CLASSES.keys() - bound - set(transform.parameters)
        for node in nodes:
            start = node.span.start if node.span else 0
            match node:
                case tree.Call(name) if name in OPERATORS and start <= self.at < start + len(name):
                    head = self.markup.block("likeso", signature(OPERATORS[name]))
                    text = f"{head}\n\n{operator_help(OPERATORS[name])}"
                    return Hover(text, Span(start, start + len(name)))
                case tree.Name(name) if name in classes and start <= self.at < start + len(name):
                    regex = self.markup.code(f"/{CLASSES[name].source}/")
                    text = f"The class {self.markup.code(name)} matches {regex}"
                    return Hover(text, Span(start, start + len(name)))
        return None

    def _transform(self) -> str:
        transform, programs = self.analysed.transform, self.analysed.programs
        names = [word.value for word in transform.named_outputs]
        header = show_header(transform.name, transform.parameters, names)
        parts = [self.markup.block("likeso", f"{header} {programs or '?'}")]
        if programs:
            english = [wording.sentence(describe(each.body, each.parameters)) for each in programs]
            if len(english) > 1:
                english = [f"{name}: {said}" for name, said in zip(names, english, strict=True)]
            parts.append(self.markup.block("text", *english))
        return "\n\n".join([*parts, self._standing()])

    def _standing(self) -> str:
        if not (review := review_lines(self.analysed)):
            return summary(self.analysed)
        lead = "To review, one row of each kind that no example shows:"
        return f"{summary(self.analysed)}\n\n{lead}\n\n{self.markup.block('text', *review)}"


def _shown(value: Value) -> str:
    return wording.NO_VALUE if value is None else show_value(value)


def _origin(piece: Traced, parameters: tuple[str, ...], row: Row) -> str:
    if piece.column is None or piece.source is None:
        return ""
    cell, (start, end) = row[piece.column] or "", piece.source
    before, after = cell[:start], cell[end:]
    marked = f"{before[-_CONTEXT:]}[{wording.clipped(cell[start:end])}]{after[:_CONTEXT]}"
    cut = "…" * (len(before) > _CONTEXT) + marked + "…" * (len(after) > _CONTEXT)
    return f", from {show_name(parameters[piece.column])}: {cut}"
