"""What `run` and `fill` say. It all goes to standard error, and leaves the table alone."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import regex
import typer

from likeso.filling.summary import Finding, Findings
from likeso.language.shown import shown_row

# Work that ends sooner than this is not worth a progress bar.
PATIENCE_SECONDS = 0.5
_CONTROL = regex.compile(r"(?![\t\n])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """The text with escapes for the characters that a terminal would obey."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(message: str, end: str = "\n") -> None:
    typer.echo(harmless(message) + end, err=True, nl=False)


def list_rows(
    heading: str, findings: Findings, remark: Callable[[Finding], str], noun: str = "row"
) -> None:
    say(heading)
    for each in findings.first:
        say(f"  {noun} {each.number}: {shown_row(each.row)} {remark(each)}")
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


@contextmanager
def progress_bar(*, to_file: bool) -> Iterator[Callable[[float], None]]:
    """Takes the share that is done. Long work at a terminal shows it, until the block ends."""
    visible = sys.stderr.isatty() and (to_file or not sys.stdout.isatty())
    due = time.monotonic() + PATIENCE_SECONDS
    bar: Any = None

    def show(share: float) -> None:
        nonlocal bar
        if bar:
            bar.update(bar.task_ids[0], completed=share)
        elif visible and time.monotonic() > due:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task("Writing", total=1, completed=share)
            stack.enter_context(bar)

    with ExitStack() as stack:
        yield show
