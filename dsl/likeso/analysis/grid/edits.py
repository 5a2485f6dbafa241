"""What the grid does to its file. Each function gives the new text, or raises `LikesoError`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.assists import edits
from likeso.analysis.assists.edits import Edit
from likeso.analysis.grid.choices import Offer
from likeso.analysis.grid.tables import Table, is_same_path
from likeso.analysis.jobs.job import data_file
from likeso.analysis.table_files import relative_path
from likeso.errors import LikesoError
from likeso.language.document import Block, Data, Document, Labelled
from likeso.language.formatter import line_ending
from likeso.language.messages import quoted
from likeso.language.parser import parse
from likeso.language.printer import show_data, show_header, show_value
from likeso.language.program import Program
from likeso.language.tree import Hole, Row, Span
from likeso.rows import LONGEST_EXAMPLE
from likeso.tables.header import same_name

CHANGED = "The file has changed in the meantime. Try again."


@dataclass(frozen=True)
class TypedRow:
    transform: str
    inputs: Row
    outputs: Row | None = None
    """The row as the user left it. `None` removes its example."""
    typed: tuple[int, ...] = ()
    """Which outputs the user gave. The others only fill up an example that is new."""


def set_examples(document: Document, rows: Iterable[TypedRow]) -> str:
    """It never touches a program. To replace a written one is the user's choice."""
    for row in rows:
        changes = _example_edits(_block(document, row.transform), row, line_ending(document.text))
        document = parse(edits.applied(document.text, changes), document)
    return document.text


def _block(document: Document, name: str) -> Block:
    for block in document.blocks:
        if block.transform.name == name:
            if block.transform.problems:
                raise LikesoError(f"{quoted(name)} has an error. Correct it in the file first.")
            return block
    raise LikesoError(CHANGED)


def _example_edits(block: Block, row: TypedRow, newline: str) -> list[Edit]:
    transform = block.transform
    present = [each for each in transform.labelled if each.row == row.inputs]
    if row.outputs is None:
        return [edit for each in present for edit in _removal(block, each)]
    if (len(row.inputs), len(row.outputs)) != (len(transform.parameters), len(transform.outputs)):
        raise LikesoError(CHANGED)
    if any(len(text or "") > LONGEST_EXAMPLE for text in (*row.inputs, *row.outputs)):
        raise LikesoError(
            f"A cell of an example may have {LONGEST_EXAMPLE:,} characters. Choose a shorter row."
        )
    if not present:
        return edits.add_example(block, row.inputs, row.outputs, newline)
    return [
        Edit(block.at(each.output_spans[at]), show_value(value))
        for each in present
        for at, value in enumerate(row.outputs)
        if at in row.typed and value != each.outputs[at]
    ]


def _removal(block: Block, example: Labelled) -> list[Edit]:
    """Without a table the row is nowhere else, so it stays as an `@input`."""
    if block.transform.data:
        return [edits.remove_annotation(block, example.span)]
    keyword = Span(example.span.start, example.span.start + len("@example"))
    outputs = Span(example.input_spans[-1].end, example.output_span.end)
    return [Edit(block.at(keyword), "@input"), Edit(block.at(outputs), "")]


def choose(document: Document, offer: Offer) -> str:
    """A repair of the only output puts `?` back, so that the column follows its examples again."""
    analysed, output, alternative, is_needed = offer
    transform, newline = analysed.transform, line_ending(document.text)
    block = _block(document, transform.name)
    if not is_needed:
        changes = edits.choose(block, analysed, output, alternative, newline)
    elif len(transform.outputs) == 1:
        changes = edits.use_programs(block, [Program(transform.parameters, Hole())], newline)
    else:
        changes = edits.choose(block, analysed, output, alternative._replace(row=None), newline)
    return edits.applied(document.text, changes)


def write_programs(document: Document, table: Table) -> str:
    """Puts the learned programs in place of each `?`."""
    changes = []
    for analysed in table.transforms:
        block = _block(document, analysed.transform.name)
        if analysed.programs is None:
            advice = "Correct its examples" if block.transform.labelled else "Type a cell of it"
            raise LikesoError(f"{quoted(block.transform.name)} has no program yet. {advice} first.")
        changes += edits.use_programs(block, analysed.programs, line_ending(document.text))
    return edits.applied(document.text, changes)


def add_column(
    analysis: AnalysedFile,
    path: Path,
    sheet: str | None,
    inputs: Sequence[str],
    outputs: Sequence[str],
) -> tuple[str, str]:
    """Adds a transform on a table at the end. Gives the new text, and the transform's name."""
    document, names = analysis.document, [name.strip() for name in outputs if name.strip()]
    if analysis.folder is None or not (names and inputs):
        raise LikesoError("A new column needs a name, an input, and a file that is saved.")
    reading = [
        (transform, data)
        for transform in document.transforms
        for data in transform.data
        if data.sheet == sheet and is_same_path(data_file(data, analysis.folder).path, path)
    ]
    taken = [name for transform, _ in reading for name in transform.outputs]
    for name in names:
        if any(same_name(name, other) for other in taken):
            raise LikesoError(f"There is a new column {quoted(name)} already. Choose another name.")
        taken.append(name)

    relative = relative_path(path, analysis.folder).as_posix()
    data = reading[0][1] if reading else Data(relative, Span(0, 0), sheet)
    stem = names[0] if len(names) == 1 else "parts"
    candidates = chain([stem], (f"{stem}_{number}" for number in count(2)))
    name = next(each for each in candidates if not analysis.named(each))
    lines = [
        show_data(data.value, sheet=sheet, separator=data.separator, encoding=data.encoding),
        f"{show_header(name, dict.fromkeys(inputs), () if names == [name] else names)} ?",
    ]
    newline, above = line_ending(document.text), document.text.rstrip("\r\n")
    return newline.join([*([above, ""] if above else []), *lines, ""]), name
