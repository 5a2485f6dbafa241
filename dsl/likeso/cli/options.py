"""The options that `run` and `fill` share."""

from pathlib import Path
from typing import Annotated

import typer


def _one_character(separator: str | None) -> str | None:
    if separator in ("tab", r"\t"):
        return "\t"
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise typer.BadParameter("give one character, such as ';', or the word tab")
    return separator


Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="OUT",
        dir_okay=False,
        readable=False,
        help="The file to write, in the format of its extension. Default: standard output.",
    ),
]
Sheet = Annotated[
    str | None, typer.Option(help="A workbook's sheet. Default: one that has the columns.")
]
Separator = Annotated[
    str | None,
    typer.Option(callback=_one_character, help="A CSV's separator. Default: found from the file."),
]
Encoding = Annotated[
    str | None, typer.Option(help="Such as windows-1252. Default: found from the file.")
]
