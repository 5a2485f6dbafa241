"""What can be wrong with a table. A message names rows by number and shows no cell's value."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from likeso.errors import LikesoError


class TableError(LikesoError):
    """Anything that stops a table from being read or written."""


class MissingTable(TableError):
    """There is no file at the path."""


class NotARegularFile(TableError):
    """The path is a folder, a pipe or a device."""


class TableTooLarge(TableError):
    """The table is past a stated limit."""


class UnreadableTable(TableError):
    """The file is empty, damaged, or not in the format that its name says."""


class UnknownColumn(TableError):
    """No column has the `name`."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


class AmbiguousColumn(TableError):
    """Several columns have the name."""


@contextmanager
def read_as(
    kind: str, path: Path, faults: tuple[type[Exception], ...] = (Exception,)
) -> Iterator[None]:
    """Wraps a library's reading: on a damaged file, these raise nearly any exception."""
    try:
        yield
    except LikesoError:
        raise
    except faults as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise UnreadableTable(
            f"{path.name} cannot be read as {kind} ({cause}). Save or export it again."
        ) from error
