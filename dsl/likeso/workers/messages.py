"""What passes between a pool and its process. Each message is its length and a pickle."""

import pickle
import struct
from enum import Enum, auto
from typing import IO

_LENGTH = struct.Struct("!Q")


class Reply(Enum):
    """The process sends one of these with a value."""

    ALIVE = auto()
    PROGRESS = auto()
    """The pool answers whether to go on."""
    RESULT = auto()
    ERROR = auto()


def framed(message: object) -> bytes:
    pickled = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return _LENGTH.pack(len(pickled)) + pickled


def write(stream: IO[bytes], frame: bytes) -> None:
    stream.write(frame)
    stream.flush()


def read(stream: IO[bytes]) -> bytes:
    """The next pickle. Raises `EOFError` once the other side has gone."""
    [length] = _LENGTH.unpack(_exactly(stream, _LENGTH.size))
    return _exactly(stream, length)


def _exactly(stream: IO[bytes], length: int) -> bytes:
    if len(found := stream.read(length)) < length:
        raise EOFError
    return found
