"""Where a command's table comes from and goes to."""

import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from math import inf
from pathlib import Path
from typing import Any, BinaryIO, cast

from likeso.atomic import whole_file
from likeso.cli.terminal import harmless
from likeso.errors import LikesoError

STDIN = Path("-")
_BLOCK_BYTES = 1 << 20


@contextmanager
def source(path: Path, output: Path | None, enough: float = inf) -> Iterator[Path]:
    """A file that can be read more than once. Of `-` or a pipe, it holds `enough` bytes."""
    if path != STDIN and not (path.is_fifo() or path == Path("/dev/stdin")):
        if output in (None, Path("/dev/stdout")) and _is_standard_output(path):
            raise LikesoError(f"{path} is both the table and standard output. Name it after -o.")
        yield path
        return
    with (
        nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as stream,
        tempfile.TemporaryDirectory() as folder,
    ):
        copy = Path(folder, "stdin" if path == STDIN else path.name)
        with copy.open("wb") as file:
            while file.tell() < enough and (block := stream.read(_BLOCK_BYTES)):
                file.write(block)
        yield copy


def _is_standard_output(path: Path) -> bool:
    """As after `>>`, where a run would go on reading what it writes."""
    try:
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False


class _Screen(io.RawIOBase):
    """Standard output at a terminal, which a cell's escape sequences must not reach."""

    def write(self, content: Any) -> int:
        text = bytes(content).decode().replace("\r\n", "\n")
        sys.stdout.write(harmless(text))
        return len(content)


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    yield cast(BinaryIO, _Screen()) if sys.stdout.isatty() else sys.stdout.buffer
    sys.stdout.flush()


def destination(path: Path | None) -> AbstractContextManager[BinaryIO]:
    """A file that appears whole or not at all, or else standard output."""
    return whole_file(path) if path else standard_output()


def check_output(path: Path | None) -> Path | None:
    """The output's path, or `None` for standard output."""
    if path and path.suffix.lower() == ".likeso":
        raise LikesoError(f"-o names the table to write, and {path.name} is a .likeso file.")
    return None if path == STDIN else path
