"""Writes a source file."""

from pathlib import Path

from likeso.atomic import whole_file


def write_source(path: Path, text: str) -> None:
    """As UTF-8, with its line endings as they are, and whole or not at all."""
    with whole_file(path) as file:
        file.write(text.encode())
