"""Output that appears whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from likeso.errors import LikesoError


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A draft beside the path, which takes its place if the block ends without an exception."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:  # A pipe or a device cannot be replaced.
                yield stream
        else:
            with _draft_of(Path(os.path.realpath(path))) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LikesoError(f"cannot write {path}: {error.strerror or error}") from None


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    draft, replaces = path.with_name(f".likeso-{secrets.token_hex(6)}.part"), path.exists()
    if replaces and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    try:
        with draft.open("xb") as file:
            if replaces:
                shutil.copymode(path, draft)
            yield file
            if replaces:  # The new content is on the disk before the old is let go.
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
