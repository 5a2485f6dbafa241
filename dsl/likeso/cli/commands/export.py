"""`likeso export`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from likeso.errors import LikesoError


def export(
    file: Annotated[Path, typer.Argument(help="A .likeso file in which no ? is left.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The module to write. Without it, standard output."),
    ] = None,
) -> None:
    """Write a standalone Python module.

    It has a function for each transform, with the examples as doctests, and needs no likeso.
    A file with an error, a hole or a failing example is refused.

    \b
    Examples:
      likeso export orders.likeso -o orders.py
      python -m doctest orders.py
    """
    from likeso.export import export as module_source
    from likeso.language.loading import read_source
    from likeso.language.parser import parse
    from likeso.language.saving import write_source

    source = module_source(parse(read_source(file)), file)
    if output is None:
        sys.stdout.buffer.write(source.encode())
    elif output.exists() and output.samefile(file):
        raise LikesoError(f"{output} is the file to export; name a .py file after -o")
    else:
        write_source(output, source)
