"""Gathers the commands, and turns bad input into a message."""

import gc
import os
import pkgutil
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from likeso.atomic import ending_signals
from likeso.cli import commands
from likeso.errors import LikesoError
from likeso.language.messages import printable

# A table makes many tuples and no cycles. At Python's 700, collecting takes a fifth of a run.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
# A pool's threads pass work on only when the main thread lets them; Python's 5 ms is too long.
_SWITCH_SECONDS = 0.0005

app = typer.Typer(
    name="likeso",
    help="Flash Fill that you can read, test and keep in git.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _found in pkgutil.iter_modules(commands.__path__):
    app.command()(getattr(import_module(f"{commands.__name__}.{_found.name}"), _found.name))


def _version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        typer.echo(f"likeso {metadata.version('likeso')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115 (a scheduler may have closed it)
    _prepare_process()
    try:
        app(prog_name="likeso")
    except (LikesoError, OSError) as error:
        sys.exit(_failed(str(error)))
    except MemoryError:
        sys.exit(_failed("out of memory; try fewer rows or shorter cells"))


def _prepare_process() -> None:
    # Being told to end becomes an exception, as Ctrl-C does, so that a draft is cleared away.
    for number in ending_signals():
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SWITCH_SECONDS)


def _failed(message: str) -> int:
    typer.echo(f"likeso: {printable(message)}", err=True)
    return 1
