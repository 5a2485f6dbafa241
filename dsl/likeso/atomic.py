"""Output that appears whole or not at all, and never over a change that someone else made."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from likeso.errors import LikesoError

# The kernel gives up on a chain of links at this length.
_MOST_LINKS = 40


class FileChanged(LikesoError):
    """A file is no longer as it was when it was read."""


class Stamp(NamedTuple):
    """The state of a file at one moment. Take it before the file is read."""

    path: Path
    state: tuple[int, ...] | None
    """`None` where there is no regular file."""

    @classmethod
    def of(cls, path: Path) -> "Stamp":
        with suppress(OSError, ValueError):
            if path.is_file() and _descriptor(path) is None:
                now = path.stat()
                return cls(path, (now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns))
        return cls(path, None)

    def check(self) -> None:
        if self != Stamp.of(self.path):
            raise FileChanged(
                f"{self.path} was changed while likeso was at work, so nothing is written. "
                "Run the command again."
            )


@contextmanager
def whole_file(path: Path, unchanged: Iterable[Stamp] = ()) -> Iterator[BinaryIO]:
    """A draft, which becomes the file if the block ends well and the stamps still hold."""
    try:
        if (descriptor := _descriptor(path)) is not None:
            with open(os.dup(descriptor), "wb") as stream:  # Opened anew, it would be emptied.
                yield stream
        elif path.exists() and not path.is_file():
            with path.open("wb") as stream:  # A pipe or a device cannot be replaced.
                yield stream
        else:
            with _draft_of(Path(os.path.realpath(path)), [Stamp.of(path), *unchanged]) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LikesoError(f"cannot write {path}: {error.strerror or error}") from None


def _descriptor(path: Path) -> int | None:
    """The open file that a path such as `/dev/stdout` or `/dev/fd/3` stands for."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


@contextmanager
def _draft_of(path: Path, unchanged: Iterable[Stamp]) -> Iterator[BinaryIO]:
    replaces = path.exists()
    if replaces and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    beside = not replaces or os.access(path.parent, os.W_OK)
    folder = path.parent if beside else Path(tempfile.gettempdir())
    draft = folder / f".likeso-{os.urandom(6).hex()}.part"
    mode = 0o600 if replaces else 0o666  # Nobody reads the draft who may not read the file.
    try:
        with open(draft, "x+b", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            if replaces:  # The new content is on the disk before the old is let go.
                os.fsync(file.fileno())
            for stamp in unchanged:
                stamp.check()
            if replaces and not (beside and _can_stand_in(draft, path)):
                _copy_into(path, file)
                return
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _can_stand_in(draft: Path, path: Path) -> bool:
    """Gives the draft the file's owner and permissions. False where a rename would lose some."""
    old, new = path.stat(), draft.stat()
    if old.st_nlink > 1 or old.st_dev != new.st_dev:
        return False
    try:
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            shutil.chown(draft, old.st_uid, old.st_gid)
        shutil.copystat(path, draft)
        os.utime(draft)
    except OSError:
        return False
    return True


def _copy_into(path: Path, draft: BinaryIO) -> None:
    """Writes over the file itself. It grows first, so that a full disk leaves it as it was."""
    with _undisturbed():
        size = draft.seek(path.stat().st_size)
        try:
            with path.open("ab") as file:
                shutil.copyfileobj(draft, file)
        except OSError:
            os.truncate(path, size)
            raise
        draft.seek(0)
        with path.open("r+b") as file:
            shutil.copyfileobj(draft, file)
            file.truncate()
            os.fsync(file.fileno())


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Ctrl-C and the like wait until the block has ended."""
    caught: list[int] = []
    before = {}
    with suppress(ValueError):  # Only the main thread has handlers, and only it is interrupted.
        for number in ending_signals():
            before[number] = signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for each in caught:
            signal.raise_signal(each)


def ending_signals() -> list[signal.Signals]:
    """Those that ask a program to end, as far as this system has them."""
    return [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
