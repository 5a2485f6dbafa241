"""The worker process. It runs the calls that the server sends, one at a time.

Both ways a message is its length and a pickle. An empty one from the worker says it is still alive.
"""

import gc
import os
import pickle
import signal
import struct
import sys
import time
import traceback
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import BinaryIO

LENGTH = struct.Struct("!I")
BEAT_SECONDS = 1.0
# A table makes objects by the million, and Python looks for cycles after every 700.
_YOUNG_OBJECTS = 50_000


def framed(message: bytes) -> bytes:
    return LENGTH.pack(len(message)) + message


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a library prints goes to standard error, and not among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # On Windows, a library that loads while a thread waits on standard input can hang.
    server = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    gc.set_threshold(_YOUNG_OBJECTS)
    calls: SimpleQueue[bytes] = SimpleQueue()
    busy, writing = Event(), Lock()

    def send(message: bytes) -> None:
        with writing:
            replies.write(framed(message))
            replies.flush()

    def beat() -> None:
        while busy.wait():
            time.sleep(BEAT_SECONDS)
            send(b"")

    Thread(target=_listen, args=(server, calls), daemon=True).start()
    Thread(target=beat, daemon=True).start()
    while call := calls.get():
        busy.set()
        try:
            function, arguments = pickle.loads(call)
            reply = pickle.dumps((True, function(*arguments)))
        except Exception:
            traceback.print_exc()
            reply = pickle.dumps((False, None))
        busy.clear()
        send(reply)


def _listen(server: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    """However the server ends, its pipe closes, and this process ends with it."""
    while len(header := server.read(LENGTH.size)) == LENGTH.size:
        calls.put(server.read(LENGTH.unpack(header)[0]))
    os._exit(0)


if __name__ == "__main__":
    main()
