"""`likeso fill --save`: what was learned, as a transform in a .likeso file."""

import os
from contextlib import suppress
from pathlib import Path

from likeso.errors import LikesoError
from likeso.filling.typed_column import Filling
from likeso.filling.wording import shown
from likeso.language.formatter import format_source, line_ending
from likeso.language.loading import read_source
from likeso.language.parser import parse
from likeso.language.printer import show_name, show_value
from likeso.language.saving import write_source


def text_before(path: Path, name: str) -> str:
    """What the file holds already. A transform is added to it, and never replaces one."""
    if not path.parent.is_dir():
        raise LikesoError(f"There is no folder {path.parent} to --save in.")
    text = read_source(path) if path.exists() else ""
    if any(transform.name == name for transform in parse(text).transforms):
        raise LikesoError(
            f"{path} already has a transform {shown(name)}. Remove it, or --save elsewhere."
        )
    return text


def keep(path: Path, name: str, filling: Filling, data: Path | None, *, guess: bool) -> None:
    """With rows in doubt, and unless told to guess, the transform is saved as a hole."""
    lines = []
    if data:
        place = Path(os.path.realpath(data))
        with suppress(ValueError):  # On another drive, there is no relative path.
            place = Path(os.path.relpath(place, os.path.realpath(path.parent)))
        lines.append(f"@data {show_value(place.as_posix())}")
    for inputs, output in dict.fromkeys(
        (filling.narrowed(inputs), output) for inputs, output in filling.learned[2]
    ):
        lines.append(f"@example {', '.join(map(show_value, inputs))} -> {show_value(output)}")
    body = str(filling.program)
    if filling.doubtful and not guess:
        lines.insert(0, f"# Some rows are in doubt. The best guess is {body}")
        body = "?"
    parameters = ", ".join(show_name(filling.names[index]) for index in filling.columns)
    lines.append(f"transform {show_name(name)}({parameters}) = {body}\n")
    before = text_before(path, name).rstrip()
    block = ("\n\n" if before else "") + format_source("\n".join(lines))
    write_source(path, before + block.replace("\n", line_ending(before)))
