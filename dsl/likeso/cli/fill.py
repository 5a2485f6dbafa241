"""What `likeso fill` does: completes a table's columns, or writes an output for each line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from likeso.atomic import Stamp
from likeso.cli.fill_dialogue import Settled, review_of, settle
from likeso.cli.questions import review_lines, someone_to_ask
from likeso.cli.streams import destination, source
from likeso.cli.terminal import list_rows, progress_bar, say
from likeso.errors import LikesoError
from likeso.filling.completion import Completion
from likeso.filling.data_statement import data_statement
from likeso.filling.saved_transform import save_transform, text_before
from likeso.filling.summary import Finding, Findings
from likeso.filling.typed_cells import filled, read_typed
from likeso.filling.wording import suspicion
from likeso.language.messages import counted
from likeso.language.shown import shown, shown_row
from likeso.language.tree import Example, Row
from likeso.tables.columns import MOST_BYTES, check_size, table_rows
from likeso.tables.formats import format_of, open_table
from likeso.tables.header import matching
from likeso.tables.raw_text import LINE, RawText
from likeso.tables.saving import save
from likeso.tables.table import Edit, Reading, Table


@dataclass(frozen=True)
class Request:
    """What the command line asks for."""

    path: Path
    reading: Reading
    columns: Sequence[str]
    """The columns to complete. Without any, each line is replaced by its output."""
    sources: Sequence[str]
    examples: Sequence[tuple[str, Row]]
    output: Path | None
    saved: Path | None
    guess: bool

    @property
    def noun(self) -> str:
        return "line" if self.examples else "row"


def fill_table(request: Request) -> bool:
    """Gives whether no cell was left in doubt."""
    wanted = [*request.columns, *request.sources]
    reading = replace(request.reading, wanted=wanted, as_lines=bool(request.examples))
    with source(request.path, request.output, MOST_BYTES + 1) as path:
        stamp = Stamp.of(path)
        check_size(path)
        settled = None
        try:
            with destination(request.output) as out, open_table(path, reading) as table:
                if table.note:
                    say(table.note)
                is_lasting = path == request.path and not (request.examples and format_of(path))
                folder = request.saved.parent if request.saved and is_lasting else None
                data = data_statement(table, reading, folder) if folder else None
                settled = _learn(request, table)
                stamp.check()  # Before any of it goes to standard output.
                _write(request, table, settled.completion, out)
                stamp.check()
        except LikesoError:
            if settled and settled.completion.answers:
                _keep_answers(request, settled, data)
            raise
    _save(request, settled, data)
    _report(request, settled)
    return request.guess or not settled.completion.doubtful


def _learn(request: Request, table: Table[Any]) -> Settled:
    if isinstance(table, RawText):
        completion = _read_lines(request, table)
    else:
        completion = read_typed(table, _targets(request, table), request.sources)
    if request.saved:
        text_before(request.saved, completion.outputs)
    settled = Settled(completion)
    if request.columns and not request.guess and someone_to_ask():
        settled = settle(completion, can_save=bool(request.saved))
    for name, typed in zip(completion.outputs, settled.completion.typed, strict=True):
        if not typed and isinstance(table, RawText):
            raise LikesoError(
                f"{table.path.name} has no column {shown(name)}: it is read as lines of text. "
                "Show what a line should give with -e."
            )
        if not typed:
            raise LikesoError(f"The column {shown(name)} is empty. Type its first few cells in.")
    if request.saved:
        _check_named(table, settled.completion)
    return settled


def _targets(request: Request, table: Table[Any]) -> list[int]:
    return list(dict.fromkeys(map(table.column, request.columns)))


def _read_lines(request: Request, text: RawText) -> Completion:
    outputs, read = request.columns or ["output"], table_rows(text, [0])
    typed = [
        {
            Example((line,), wanted[at] or None): f"example {number}"
            for number, (line, wanted) in enumerate(request.examples, 1)
        }
        for at in range(len(outputs))
    ]
    rows = dict(zip(read.numbers, read.rows, strict=True))
    return Completion([LINE], outputs, typed, [rows] * len(outputs), [{str}] * len(outputs))


def _check_named(table: Table[Any], completion: Completion) -> None:
    for name in completion.names_read:
        if len(matching(table.names, name)) != 1:
            raise LikesoError(
                f"The program reads {shown(name)}, whose header is blank or repeated. "
                "For --save, give that column a name of its own."
            )


def _write(request: Request, table: Table[Any], completion: Completion, out: BinaryIO) -> None:
    cells = [completion.cells(at, guess=request.guess) for at in range(len(completion.outputs))]
    is_text = isinstance(table, RawText)
    added = request.columns if is_text else ()
    in_place = request.output and request.output.exists() and request.output.samefile(table.path)
    targets: Sequence[int]
    if request.columns:
        targets = range(1, len(cells) + 1) if is_text else _targets(request, table)
    elif in_place and completion.doubtful and not request.guess:
        raise LikesoError(
            f"Line {completion.doubtful[0]} is in doubt, and would be lost from {table.path.name}. "
            "Give it as one more example, or write to another file."
        )
    else:
        targets = [0]
    # A typed cell stays, and so does a line of the only copy of a text.
    keeps = bool(in_place) or not is_text
    with progress_bar(to_file=bool(request.output)) as progress:
        columns = dict(zip(targets, cells, strict=True))
        changes = filled(table, columns, completion.types, progress, keeps=keeps)
        save(table, Edit(changes, added), out, request.output)


def _save(request: Request, settled: Settled, data: str | None) -> None:
    if request.saved:
        completion, _, accepted = settled
        save_transform(request.saved, completion, data, accepted, guess=request.guess)


def _keep_answers(request: Request, settled: Settled, data: str | None) -> None:
    """Where the table cannot be written, the user's work is not lost with it."""
    completion = settled.completion
    say("Your answers, to type into the table:")
    for number, answer in completion.answers.items():
        say(f"  {shown_row(completion.narrowed(completion.inputs(number)))} -> {shown_row(answer)}")
    if request.saved:
        _save(request, settled, data)
        say(f"They are saved in {request.saved}.")


def _report(request: Request, settled: Settled) -> None:
    completion = settled.completion
    for output in range(len(completion.outputs)):
        if request.columns:
            _report_cells(request, completion, output)
        _report_doubts(request, completion, output)
    if not request.guess and (question := completion.question()):
        say(
            f"Give the output for {request.noun} {question[0]} as one more example, or use --guess."
        )
    if not settled.is_reviewed:
        for line in review_lines(review_of(completion)):
            say(line)


def _report_cells(request: Request, completion: Completion, output: int) -> None:
    count = sum(map(bool, completion.cells(output, guess=request.guess).values()))
    of = f" of {completion.outputs[output]}" * (len(completion.outputs) > 1)
    say(f"Filled {counted(count, 'cell')}{of} with {completion.programs[output]}")
    if blank := len(completion.empty[output]) - len(completion.cells(output, guess=True)):
        read = " and ".join(map(shown, completion.names_read))
        say(f"Left empty {counted(blank, 'row')} with nothing in {read}.")


def _report_doubts(request: Request, completion: Completion, output: int) -> None:
    obstacle = completion.result.outputs[output].obstacle
    if remark := suspicion(obstacle, completion.examples[output], completion.typed[output]):
        say(remark)
    doubts = Findings()
    for number in completion.guesses[output].doubts:
        doubts.add(completion.doubt(output, number))
    if doubts.count:
        done = "Guessed at" if request.guess else "Left empty"
        of = f" for {completion.outputs[output]}" * (len(completion.outputs) > 1)
        heading = f"{done} {counted(doubts.count, request.noun)} in doubt{of}:"
        list_rows(heading, doubts, _perhaps, request.noun)


def _perhaps(found: Finding) -> str:
    if found.output is None:
        return f"(no guess: {found.reason})" if found.reason else "(no guess)"
    but = f", but {found.reason}" if found.reason else ""
    return f"(perhaps {shown(found.output)}{but})"
