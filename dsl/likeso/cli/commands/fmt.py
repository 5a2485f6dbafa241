"""`likeso fmt`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from likeso.atomic import Stamp
from likeso.errors import LikesoError
from likeso.language.messages import printable

# More would only scroll away; `likeso check` lists them all.
_MOST_SHOWN = 20


def fmt(
    files: Annotated[
        list[Path], typer.Argument(help=".likeso files, or - for standard input and output.")
    ],
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing; exit 1 if a file would change.")
    ] = False,
) -> None:
    """Format .likeso files in place.

    Comments and line endings stay. A transform with a syntax error is left as it is and
    reported, and the exit status is 1.

    \b
    Examples:
      likeso fmt orders.likeso
      likeso fmt --check *.likeso
      likeso fmt - < orders.likeso
    """
    clean = True
    for path in files:
        try:
            clean &= _format(path, check)
        except LikesoError as error:
            typer.echo(f"likeso: {printable(str(error))}", err=True)
            clean = False
    raise typer.Exit(0 if clean else 1)


def _format(path: Path, check: bool) -> bool:
    from likeso.language.formatter import UNREADABLE, format_source
    from likeso.language.limits import LARGEST_FILE
    from likeso.language.loading import decode_source, error_at, read_source
    from likeso.language.parser import parse
    from likeso.language.saving import write_source

    piped = str(path) == "-"
    name = "<stdin>" if piped else printable(str(path))
    stamp = Stamp.of(path)
    text = (
        decode_source(sys.stdin.buffer.read(LARGEST_FILE + 1), name) if piped else read_source(path)
    )
    formatted = format_source(text)
    if len(formatted.encode()) > LARGEST_FILE:
        raise LikesoError(f"{name} would be larger than {LARGEST_FILE:,} bytes; split it up")
    if piped and not check:
        sys.stdout.buffer.write(formatted.encode())
    elif formatted != text:
        if not check:
            write_source(path, formatted, stamp)
        typer.echo(f"{'would format' if check else 'formatted'} {name}")
    document = parse(text if check else formatted)
    broken = [problem for problem in document.problems if problem.code in UNREADABLE]
    for problem in broken[:_MOST_SHOWN]:
        typer.echo(error_at(name, document, problem.span, problem.message), err=True)
    return not broken and not (check and formatted != text)
