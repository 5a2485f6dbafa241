"""Gathers the commands, and turns bad input into a message."""

import pkgutil
import sys
from importlib import import_module

import typer

from likeso.cli import commands
from likeso.errors import LikesoError

app = typer.Typer(
    name="likeso",
    help="Flash Fill that you can read, test and keep in git.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _found in pkgutil.iter_modules(commands.__path__):
    app.command()(getattr(import_module(f"{commands.__name__}.{_found.name}"), _found.name))


@app.callback()
def _options() -> None:
    """Flash Fill that you can read, test and keep in git."""


def main() -> None:
    try:
        app()
    except (LikesoError, OSError) as error:
        typer.echo(f"likeso: {error}", err=True)
        sys.exit(1)
