"""What `run` and `fill` say. It all goes to standard error, and leaves the table alone."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

import regex
import typer

from likeso.language.printer import show_value
from likeso.language.tree import Row, Value
from likeso.tables.running import Findings
from likeso.tables.table import OwnBatch, Table

# Work that ends sooner than this is not worth a progress bar.
PATIENCE_SECONDS = 0.5
_LONGEST_SHOWN = 60
_CONTROL = regex.compile(r"(?![\t\n])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """The text with escapes for the characters that a terminal would obey."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(message: str) -> None:
    typer.echo(harmless(message), err=True)


def shown(value: Value) -> str:
    if value is not None and len(value) > _LONGEST_SHOWN:
        return show_value(value[:_LONGEST_SHOWN]) + "…"
    return show_value(value)


def shown_row(row: Row) -> str:
    return ", ".join(map(shown, row))


def list_rows(
    heading: str, findings: Findings, remark: Callable[[Value], str], noun: str = "row"
) -> None:
    say(heading)
    for number, row, detail in findings.first:
        say(f"  {noun} {number}: {shown_row(row)} {remark(detail)}")
    if more := findings.count - len(findings.first):
        say(f"  and {more:,} more")


def preview(names: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    grid = Grid(box=box.SIMPLE_HEAD)
    for name in names:
        grid.add_column(Text(harmless(name)))
    for row in rows:
        grid.add_row(*(Text(harmless(cell)) for cell in row))
    Console(stderr=True).print(grid)


def with_progress(table: Table[OwnBatch], stack: ExitStack, *, to_file: bool) -> Iterator[OwnBatch]:
    """The table's batches. Long work at a terminal shows a bar, until the stack is closed."""
    visible = sys.stderr.isatty() and (to_file or not sys.stdout.isatty())
    due = time.monotonic() + PATIENCE_SECONDS
    bar: Any = None
    for batch in table.batches():
        if bar:
            bar.update(bar.task_ids[0], completed=table.share_read())
        elif visible and time.monotonic() > due:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task("Writing", total=1, completed=table.share_read())
            stack.enter_context(bar)
        yield batch
