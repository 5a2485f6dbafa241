"""Gathers the commands, and turns bad input into a message."""

import os
import pkgutil
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from likeso import __version__
from likeso.atomic import ending_signals
from likeso.cli import commands
from likeso.errors import LikesoError
from likeso.language.messages import printable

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
        typer.echo(f"likeso {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


def run_command() -> None:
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
    sys.setswitchinterval(_SWITCH_SECONDS)


def _failed(message: str) -> int:
    typer.echo(f"likeso: {printable(message)}", err=True)
    return 1
