"""Inside a worker's process: runs the calls that the pool sends, one at a time."""

import gc
import os
import pickle
import signal
import sys
import time
import traceback
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Lock, Thread

from likeso.workers.messages import Reply, framed, read, write

BEAT_SECONDS = 1.0
# A table makes objects by the million, and Python looks for cycles after every 700.
_YOUNG_OBJECTS = 100_000


class Cancelled(BaseException):
    """Nobody waits for this call any more. Like Ctrl-C, it passes through `except Exception`."""


class _Connection:
    """Takes over standard input and output."""

    def __init__(self) -> None:
        # Whatever a library prints goes to standard error, and not among the replies.
        self._output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        # On Windows, a library that loads while a thread waits on standard input can hang.
        self._input = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
        self.received: SimpleQueue[bytes] = SimpleQueue()
        self.busy = Event()
        self._writing = Lock()
        Thread(target=self._listen, daemon=True).start()
        Thread(target=self._beat, daemon=True).start()

    def send(self, reply: Reply, value: object) -> None:
        frame = framed((reply, value))
        with self._writing, suppress(BrokenPipeError):
            write(self._output, frame)

    def _listen(self) -> None:
        """However the pool's process ends, its pipe closes, and this process ends with it."""
        with suppress(EOFError):
            while True:
                self.received.put(read(self._input))
        os._exit(0)

    def _beat(self) -> None:
        while self.busy.wait():
            time.sleep(BEAT_SECONDS)
            self.send(Reply.ALIVE, None)


_connection: _Connection | None = None


def tell(progress: object) -> None:
    """Hands a value to the call's `on_progress`. Raises `Cancelled` if the call is not wanted.

    Outside a worker it does nothing.
    """
    if _connection:
        _connection.send(Reply.PROGRESS, progress)
        if not pickle.loads(_connection.received.get()):
            raise Cancelled


def main() -> None:
    global _connection
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_YOUNG_OBJECTS)
    _connection = _Connection()
    while call := _connection.received.get():
        _connection.busy.set()
        try:
            function, arguments = pickle.loads(call)
            _connection.send(Reply.RESULT, function(*arguments))
        except Cancelled:
            _connection.send(Reply.RESULT, None)
        except Exception as error:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
            _connection.send(Reply.ERROR, error)
        _connection.busy.clear()
