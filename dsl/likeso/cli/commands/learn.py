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
        bool, typer.Option("--write", help="Replace each ? that has no open question.")
    ] = False,
    guess: Annotated[
        bool, typer.Option("--guess", help="With --write, replace those with a question too.")
    ] = False,
) -> None:
    """Show the programs that could stand for each ?, best first.

    It ends with a review: a row of each kind that no example shows. At a terminal, --write asks
    the questions first. Exits 1 on errors, and with --write where a ? is left.

    \b
    Examples:
      likeso learn orders.likeso
      likeso learn orders.likeso --write
    """
    if guess and not write:
        context.fail("--guess goes with --write.")

    from likeso.cli.learn import learn_file

    raise typer.Exit(0 if learn_file(file, write=write, guess=guess) else 1)
