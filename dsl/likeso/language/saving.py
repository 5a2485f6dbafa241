"""Writes a source file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from likeso.errors import LikesoError


def write_source(path: Path, text: str) -> None:
    """As UTF-8, with its line endings as they are. A link is followed, and permissions stay."""
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise LikesoError(f"cannot write {path}: it is read-only, or not a regular file")
    draft = target.with_name(f".likeso-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise LikesoError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if draft.exists():
            draft.unlink()
