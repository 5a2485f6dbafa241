"""All that the slow work needs of a transform. It has no places, so a comment changes nothing."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from likeso.language.document import Transform
from likeso.language.program import Program
from likeso.language.tree import Example, Expr, Row


class Stamp(NamedTuple):
    """Differs whenever the file does."""

    size: int
    modified: int
    changed: int


class DataFile(NamedTuple):
    written: str
    path: Path | None
    """`None` for one that is not local, and in a document that has no folder yet."""
    stamp: Stamp | None

    @property
    def is_remote(self) -> bool:
        """Windows would reach over the network for a path that starts with two slashes."""
        return "://" in self.written or self.written.replace("\\", "/").startswith("//")


@dataclass(frozen=True)
class Job:
    parameters: tuple[str, ...]
    examples: tuple[Example, ...]
    inputs: tuple[Row, ...]
    data: tuple[DataFile, ...]
    body: Expr | None
    """`None` for a hole."""

    @property
    def program(self) -> Program | None:
        return Program(self.parameters, self.body) if self.body else None


def job_of(transform: Transform, folder: Path | None) -> Job:
    body = None if transform.is_hole else transform.body
    data = data_files(transform, folder)
    return Job(transform.parameters, transform.examples, transform.inputs, data, body)


def data_files(transform: Transform, folder: Path | None) -> tuple[DataFile, ...]:
    return tuple(_data_file(word.value, folder) for word in transform.data)


def _data_file(written: str, folder: Path | None) -> DataFile:
    nowhere = DataFile(written, None, None)
    if folder is None or nowhere.is_remote:
        return nowhere
    path = folder / written
    try:
        status = path.stat()
    except (OSError, ValueError):
        return DataFile(written, path, None)
    return DataFile(written, path, Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns))
