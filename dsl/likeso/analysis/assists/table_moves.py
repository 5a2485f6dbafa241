"""Keeps `@data` paths right when a table, a `.likeso` file or a folder is moved."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath

from likeso.analysis.assists.edits import Edit
from likeso.analysis.table_files import relative_path
from likeso.language.data_options import is_remote
from likeso.language.document import Document
from likeso.language.printer import show_value

_NEVER_SEARCHED = ("node_modules", "__pycache__", "site-packages")
# The editor holds up the move until it has its answer, so a huge workspace is searched in part.
_MOST_FOLDERS = 5_000


def followed(document: Document, path: Path, moves: Mapping[Path, Path]) -> list[Edit]:
    """The edits to the file at `path`, before the moves, that leave it reading the same tables."""
    edits, folder = [], _moved(path, moves).parent
    for block in document.blocks:
        for data in block.transform.data:
            table = _moved(_normal(path.parent / data.value), moves)
            if not is_remote(data.value) and _normal(folder / data.value) != table:
                written = (
                    table if PurePath(data.value).is_absolute() else relative_path(table, folder)
                )
                edits.append(Edit(block.at(data.span), show_value(written.as_posix())))
    return edits


def likeso_files(root: Path) -> Iterator[Path]:
    """Those under a folder, but not in hidden folders or among installed packages."""
    for _, (folder, folders, files) in zip(range(_MOST_FOLDERS), os.walk(root), strict=False):
        folders[:] = [each for each in folders if each[0] != "." and each not in _NEVER_SEARCHED]
        yield from (Path(folder, each) for each in files if each.endswith(".likeso"))


def _normal(path: Path) -> Path:
    return Path(os.path.normpath(path))


def _moved(path: Path, moves: Mapping[Path, Path]) -> Path:
    inside = (new / path.relative_to(old) for old, new in moves.items() if path.is_relative_to(old))
    return next(inside, path)
