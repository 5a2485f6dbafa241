"""Fills a table's column, or writes an output for each line of a text."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from likeso.cli import questions
from likeso.cli.streams import STDIN, destination, source
from likeso.cli.terminal import list_rows, progress_bar, say
from likeso.errors import LikesoError
from likeso.filling import saved_transform
from likeso.filling.summary import Finding, Findings
from likeso.filling.typed_column import FIRST_EXAMPLES, Filling
from likeso.filling.wording import shown
from likeso.language.messages import counted
from likeso.language.tree import Example, Value
from likeso.rows import is_blank, to_examples
from likeso.tables.cells import as_typed
from likeso.tables.columns import MOST_BYTES, check_size, table_rows
from likeso.tables.formats import open_table
from likeso.tables.header import matching, unique_names
from likeso.tables.saving import save
from likeso.tables.table import KEEP, Batch, Changes, Edit, Reading, Table
from likeso.tables.text import decoded, encoded, encoding_of, split_end


@dataclass(frozen=True)
class Request:
    """What the command line asks for."""

    path: Path
    reading: Reading
    output: Path | None
    saved: Path | None
    guess: bool


@contextmanager
def _whole(path: Path) -> Iterator[Path]:
    """An input that is small enough to hold in memory. An endless pipe is not."""
    with source(path, MOST_BYTES + 1) as file:
        check_size(file)
        yield file


def fill_table(request: Request, column: str, sources: Sequence[str]) -> bool:
    """Gives whether the column is complete."""
    reading = replace(request.reading, wanted=[column, *sources])
    with _whole(request.path) as path, destination(request.output) as out, ExitStack() as stack:
        table = stack.enter_context(open_table(path, reading))
        if table.note:
            say(table.note)
        target = table.column(column)
        name = table.names[target].strip()
        if request.saved:
            saved_transform.text_before(request.saved, name)
        filling = _read(table, target, sources)
        if filling.rows and not request.guess and questions.someone_to_ask():
            filling = questions.settle(filling, name)
        if not filling.typed:
            raise LikesoError(f"The column {shown(name)} is empty. Type its first few cells in.")
        if request.saved:
            _check_named(table, filling)
        cells = dict(filling.cells(guess=request.guess))
        kinds = {type(c) for batch in table.batches() for c in batch.cells(target) if c != ""}

        progress = stack.enter_context(progress_bar(to_file=bool(request.output)))

        def changes() -> Iterator[tuple[Batch, Changes]]:
            for batch in table.batches():
                progress(table.share_read())
                new = map(cells.get, batch.numbers)
                yield batch, {target: [as_typed(text, kinds) if text else KEEP for text in new]}

        save(table, Edit(changes()), out, request.output)
    return _finish(request, name, filling, None if request.path == STDIN else request.path, "row")


def _read(table: Table[Any], target: int, sources: Sequence[str]) -> Filling:
    columns = dict.fromkeys(map(table.column, sources) if sources else range(len(table.names)))
    inputs = [index for index in columns if index != target]
    if not inputs:
        raise LikesoError(f"{table.path.name} has no other column to fill this one from.")
    rows, typed = {}, {}
    for number, cells in zip(*table_rows(table, [*inputs, target])[:2], strict=True):
        if is_blank(cells[-1:]):
            rows[number] = cells[:-1]
        else:
            typed[f"row {number}"] = Example(cells[:-1], cells[-1])
    for place, example in islice(typed.items(), FIRST_EXAMPLES):
        try:
            to_examples([example])
        except LikesoError as error:
            raise LikesoError(f"In {place}, {error}. Choose the columns with --from.") from None
    names = unique_names([name.strip() for name in table.names])
    return Filling([names[index] for index in inputs], rows, _without_stray_spaces(typed))


def _without_stray_spaces(typed: Mapping[str, Example]) -> Mapping[str, Example]:
    """A space round a typed cell is a slip, unless all have one, it pads them, or it is copied."""

    def is_spaced(cell: Value) -> bool:
        return cell is not None and cell != cell.strip()

    outputs = [output or "" for _, output in typed.values()]
    if all(map(is_spaced, outputs)) or len(set(map(len, outputs))) == 1:
        return typed
    return {
        place: Example(inputs, output if any(map(is_spaced, inputs)) else output.strip())
        for (place, (inputs, _)), output in zip(typed.items(), outputs, strict=True)
    }


def _check_named(table: Table[Any], filling: Filling) -> None:
    for name in (filling.names[index] for index in filling.columns):
        if len(matching(table.names, name)) != 1:
            raise LikesoError(
                f"The program reads {shown(name)}, whose header is blank or repeated. "
                "For --save, give that column a name of its own."
            )


def fill_lines(request: Request, examples: Sequence[tuple[str, str]]) -> bool:
    """Gives whether each line has its output."""
    name = "output"
    if request.saved:
        saved_transform.text_before(request.saved, name)
    with _whole(request.path) as path, destination(request.output) as out:
        with path.open("rb") as file:
            encoding = encoding_of(file, request.reading.encoding)
            with decoded(path.name, file, encoding) as text:
                lines = dict(enumerate(map(split_end, text), 1))
        typed = {
            f"example {number}": Example((given,), wanted or None)
            for number, (given, wanted) in enumerate(examples, 1)
        }
        rows = {number: (line,) for number, (line, _) in lines.items() if line.strip()}
        filling = Filling(["line"], rows, typed)
        in_place = request.output and request.output.exists() and request.output.samefile(path)
        if in_place and filling.doubtful and not request.guess:
            raise LikesoError(
                f"Line {filling.doubtful[0]} is in doubt, and would be lost from {path.name}. "
                "Give it as one more example, or write to another file."
            )
        cells = dict(filling.cells(guess=request.guess))
        written = ((cells.get(number) or "") + (end or "\n") for number, (_, end) in lines.items())
        out.write(encoded("".join(written), "utf-8"))
    return _finish(request, name, filling, None, "line")


def _perhaps(found: Finding) -> str:
    return "(no guess)" if found.output is None else f"(perhaps {shown(found.output)})"


def _finish(request: Request, name: str, filling: Filling, data: Path | None, noun: str) -> bool:
    if request.saved:
        saved_transform.keep(request.saved, name, filling, data, guess=request.guess)
    if noun == "row":
        filled = sum(bool(cell) for _, cell in filling.cells(guess=request.guess))
        say(f"Filled {counted(filled, 'cell')} with {filling.program}")
        if blank := len(filling.rows) - len(filling.guesses):
            read = " and ".join(shown(filling.names[index]) for index in filling.columns)
            say(f"Left empty {counted(blank, 'row')} with nothing in {read}.")
    if not filling.doubtful:
        return True
    doubts = Findings()
    for number in filling.doubtful:
        doubts.add(
            Finding(number, filling.narrowed(filling.rows[number]), filling.guesses[number], "")
        )
    done = "Guessed at" if request.guess else "Left empty"
    list_rows(f"{done} {counted(doubts.count, noun)} in doubt:", doubts, _perhaps, noun)
    if not request.guess and (question := filling.question()):
        say(f"Give the output for {noun} {question[0]} as one more example, or use --guess.")
    return request.guess
