"""All that the slow work needs of a transform. It has no places, so a comment changes nothing."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from likeso.language.data_options import is_remote
from likeso.language.document import Data, Transform
from likeso.language.program import Program
from likeso.language.tree import Example, Row
from likeso.tables.table import Reading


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
    reading: Reading

    @property
    def is_remote(self) -> bool:
        return is_remote(self.written)


@dataclass(frozen=True)
class Job:
    parameters: tuple[str, ...]
    output_names: tuple[str, ...]
    """Those after `->`, if any."""
    examples: tuple[tuple[Example, ...], ...]
    """For each output."""
    inputs: tuple[Row, ...]
    data: tuple[DataFile, ...]
    written: tuple[Program, ...]
    """For each output; none where the program is still `?`."""

    @property
    def data_bytes(self) -> int:
        return sum(file.stamp.size for file in self.data if file.stamp)

    @cached_property
    def labelled(self) -> frozenset[Row]:
        return frozenset(example.inputs for example in self.examples[0])

    def __hash__(self) -> int:
        """Without the programs, which are slow to hash."""
        return hash((self.parameters, self.examples, self.data))


def job_of(transform: Transform, folder: Path | None) -> Job:
    return Job(
        parameters=transform.parameters,
        output_names=tuple(word.value for word in transform.named_outputs),
        examples=tuple(output.examples for output in transform.by_output),
        inputs=transform.inputs,
        data=data_files(transform, folder),
        written=tuple(transform.programs or ()),
    )


def data_files(transform: Transform, folder: Path | None) -> tuple[DataFile, ...]:
    return tuple(data_file(each, folder) for each in transform.data)


def data_file(data: Data, folder: Path | None) -> DataFile:
    reading = Reading(sheet=data.sheet, separator=data.separator, encoding=data.encoding)
    path = None if folder is None or is_remote(data.value) else folder / data.value
    return DataFile(data.value, path, _stamp(path) if path else None, reading)


def _stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns)
