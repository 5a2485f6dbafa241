"""`likeso explain`"""

from typing import Annotated

import typer

from likeso.errors import LikesoError


def explain(
    code: Annotated[
        str | None,
        typer.Argument(metavar="[CODE]", help="A diagnostic's code. Without one, all are listed."),
    ] = None,
) -> None:
    """Say what a diagnostic means, and how to fix it.

    \b
    Examples:
      likeso explain similar-length
      likeso explain
    """
    from likeso.analysis.diagnostics import pages
    from likeso.analysis.diagnostics.diagnostic import CODES

    if code is None:
        width = max(map(len, CODES))
        typer.echo("\n".join(f"{c:{width}}  {pages.sections(c)['What']}" for c in CODES))
        return
    try:
        typer.echo(pages.page(code.strip().lower().replace("_", "-")))
    except LikesoError as error:
        raise typer.BadParameter(str(error)) from None
