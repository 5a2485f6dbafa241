"""The code actions at a place: a few, and the recommended one first."""

from collections.abc import Iterator, Sequence

from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists import edits
from likeso.analysis.assists.menu import answers, programs
from likeso.analysis.assists.menu.action import Action
from likeso.analysis.assists.menu.repairs import repairs
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso.language.document import Block, Document
from likeso.language.formatter import line_ending
from likeso.language.tree import Span

# Where several diagnostics share a place, the menu can allow this many.
_MOST_ALLOWED = 3


def actions(
    document: Document, block: Block, analysed: AnalysedTransform, selected: Span
) -> list[Action]:
    """On a diagnostic, what settles that. Elsewhere, the next step for the whole transform."""
    newline, (start, end) = line_ending(document.text), (at - block.offset for at in selected)
    touched = [d for d in analysed.diagnostics if d.span.start <= end and start <= d.span.end]
    found = list(repairs(document, block, analysed, touched))
    if here := _first_doubt(analysed, touched):
        found += answers.to_doubt(block, here, newline)
        found += programs.for_doubt(block, analysed, here, newline)
    elif not found or any(each.code == "unfilled-hole" for each in touched):
        output = _output_at(analysed, touched, start)
        found = found or _repairs_elsewhere(document, block, analysed)
        found += _next_step(block, analysed, output, newline)
    return [*found, *_allows(block, [here, *touched] if here else touched, newline)]


def _repairs_elsewhere(
    document: Document, block: Block, analysed: AnalysedTransform
) -> list[Action]:
    """Those of the first diagnostic that has any, but for a note."""
    serious = (each for each in analysed.diagnostics if each.severity is not Severity.INFORMATION)
    each_own = (list(repairs(document, block, analysed, [each])) for each in serious)
    return next(filter(None, each_own), [])


def _next_step(
    block: Block, analysed: AnalysedTransform, output: int | None, newline: str
) -> list[Action]:
    """A question about a real row comes before any program, and one about a made-up row after."""
    first = _first_doubt(analysed, analysed.diagnostics)
    if first is None or first.doubt is None:
        uses = programs.for_output(block, analysed, output or 0, None, newline)
        return uses + answers.to_review(block, analysed, newline)
    answering = answers.to_doubt(block, first, newline)
    output = first.output if output is None else output
    if first.doubt.origin is None:
        return programs.for_output(block, analysed, output, None, newline) + answering
    question = first if first.output == output else None
    return answering + programs.for_output(block, analysed, output, question, newline)


def _first_doubt(analysed: AnalysedTransform, among: Sequence[Diagnostic]) -> Diagnostic | None:
    by_doubt = {id(each.doubt): each for each in among}
    doubts = analysed.report.doubts if analysed.report else ()
    return next((by_doubt[id(each)] for each in doubts if id(each) in by_doubt), None)


def _output_at(analysed: AnalysedTransform, touched: Sequence[Diagnostic], at: int) -> int | None:
    """The output under the cursor, or else the first that fails an example."""
    for index, output in enumerate(analysed.transform.by_output):
        spans = [output.columns[0].span, *(each.output_span for each in output.labelled)]
        if not output.is_hole:
            spans.append(output.body_span)
        if any(span.start <= at <= span.end for span in spans):
            return index
    failing = (d for d in (*touched, *analysed.diagnostics) if d.code == "example-mismatch")
    return next((each.output for each in failing), None)


def _allows(block: Block, diagnostics: Sequence[Diagnostic], newline: str) -> Iterator[Action]:
    """That there is no program yet is nothing to get used to."""
    first: dict[str, Diagnostic] = {}
    for each in diagnostics:
        if each.severity is not Severity.ERROR and each.code != "unfilled-hole":
            first.setdefault(each.code, each)
    for code in list(first)[:_MOST_ALLOWED]:
        title = f"Allow {code}: stop pointing this out in this transform"
        yield Action(title, edits.allow(block, code, newline), [first[code]])
