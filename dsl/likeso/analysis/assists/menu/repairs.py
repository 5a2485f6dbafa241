"""Actions that mend a mistake: a slip, a wrong table or column, or two examples in conflict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists import edits
from likeso.analysis.assists.edits import Edit
from likeso.analysis.assists.menu.action import Action
from likeso.analysis.assists.names import rename
from likeso.analysis.diagnostics.diagnostic import Diagnostic
from likeso.analysis.jobs.report import Remark
from likeso.errors import LikesoError
from likeso.language.document import Block, Document
from likeso.language.formatter import line_ending
from likeso.language.printer import show_value
from likeso.language.tree import Span

Repair = tuple[str, list[Edit]]

# A selection may cover any number of mistakes. The menu mends the first few.
_MOST_MENDED = 2


def repairs(
    document: Document, block: Block, analysed: AnalysedTransform, touched: Sequence[Diagnostic]
) -> Iterator[Action]:
    mended = 0
    for each in touched:
        found = list(_repairs(document, block, analysed, each))
        yield from (Action(title, own, [each]) for title, own in found)
        mended += bool(found)
        if mended == _MOST_MENDED:
            return


def _repairs(
    document: Document, block: Block, analysed: AnalysedTransform, diagnostic: Diagnostic
) -> Iterator[Repair]:
    if diagnostic.remark:
        yield from _table(document, block, diagnostic.remark, diagnostic.span)
    elif diagnostic.other_example:
        yield "Remove this example", [edits.remove_annotation(block, diagnostic.span)]
        yield "Remove the other example", [edits.remove_annotation(block, diagnostic.other_example)]
    elif diagnostic.code in ("no-program", "example-mismatch"):
        yield from _typo(block, analysed, diagnostic)
    elif diagnostic.code == "misplaced-annotation":
        yield from _misplaced(document, block, diagnostic.span)
    for slip in analysed.slips:
        if slip.replacement and (slip.code, slip.span) == (diagnostic.code, diagnostic.span):
            title = f"Keep the backslashes: write {wording.clipped(slip.replacement)}"
            yield title, [Edit(block.at(slip.span), slip.replacement)]


def _table(document: Document, block: Block, remark: Remark, span: Span) -> Iterator[Repair]:
    for each in remark.suggestions:
        if remark.code == "missing-data":
            yield f"Read {wording.value(each)} instead", [Edit(block.at(span), show_value(each))]
        elif remark.code == "guessed-reading":
            yield f"Write {wording.value(each)}", [edits.insertion(block, span.end, f", {each}")]
        else:
            with suppress(LikesoError):
                renamed = rename(document, block.at(span).start, each)
                yield f"Read the column {wording.value(each)}", renamed
    if remark.code == "missing-data":
        yield "Remove this `@data`", [edits.remove_annotation(block, span)]


def _typo(block: Block, analysed: AnalysedTransform, diagnostic: Diagnostic) -> Iterator[Repair]:
    """Any other obstacle may well be a true example."""
    obstacle = analysed.outputs[diagnostic.output].obstacle
    if obstacle and obstacle.kind == "typo":
        span = block.transform.labelled[obstacle.examples[0]].output_spans[diagnostic.output]
        if span.start <= diagnostic.span.start < span.end:
            title = f"Correct the example to {wording.value(obstacle.expected)}"
            yield title, [Edit(block.at(span), show_value(obstacle.expected))]


def _misplaced(document: Document, block: Block, span: Span) -> Iterator[Repair]:
    """The lines go either to the transform above, or next to the one that they belong to."""
    source, newline = block.transform.source, line_ending(document.text)
    lines = edits.whole_lines(source, span)
    above = [each for each in document.blocks if each.offset < block.offset]
    if above:
        header = above[-1].transform.header_span.start
        moved = edits.insertion(above[-1], header, source[slice(*lines)])
        title = f"Move this to {wording.value(above[-1].transform.name)}, above"
        yield title, [moved, Edit(block.at(lines), "")]
    title = f"Keep this with {wording.value(block.transform.name)}, below"
    yield title, [edits.insertion(block, 0, newline)]
