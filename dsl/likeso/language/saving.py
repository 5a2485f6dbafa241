"""Writes a source file."""

from pathlib import Path

from likeso.atomic import Stamp, whole_file


def write_source(path: Path, text: str, *unchanged: Stamp) -> None:
    """As UTF-8, with its line endings as they are, and whole or not at all."""
    with whole_file(path, unchanged) as file:
        file.write(text.encode())
