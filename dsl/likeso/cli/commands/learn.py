"""`likeso learn`"""

from pathlib import Path
from typing import Annotated

import typer


def learn(
    context: typer.Context,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", exists=True, dir_okay=False, help="A .likeso file.")
    ],
    write: Annotated[
        bool, typer.Option("--write", help="Fill each hole that has no open question.")
    ] = False,
    guess: Annotated[
        bool, typer.Option("--guess", help="With --write, fill those with a question too.")
    ] = False,
) -> None:
    """Show the programs that could fill each hole, best first.

    Exits 1 on errors, and with --write where a hole is left.

    \b
    Examples:
      likeso learn orders.likeso
      likeso learn orders.likeso --write
    """
    if guess and not write:
        context.fail("--guess goes with --write.")

    from likeso.cli.holes import learn_holes

    raise typer.Exit(0 if learn_holes(file, write=write, guess=guess) else 1)
