"""One worker's process, as the pool sees it."""

import pickle
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from subprocess import PIPE, Popen
from time import monotonic
from typing import Any, NamedTuple

from likeso.workers.messages import Reply, framed, read, write

# A worker that misses this many seconds of beats hangs, even on a loaded machine.
SILENCE_SECONDS = 8.0
# A cancelled call may go on this long, since most end sooner than a new worker could start.
GRACE_SECONDS = 0.5
# One that tells its progress ends by itself when it next does, and removes its drafts.
TELLING_GRACE_SECONDS = 60.0


class WorkerLost(Exception):
    """The worker died, hung or could not start, so another may do better."""


class Overdue(Exception):
    """The call ran past its time, and was stopped."""


class Near(NamedTuple):
    """What a call needs that a worker may have in memory."""

    key: Hashable
    seconds: float = 0.0
    """How long it takes to make anew. It is worth that much more waiting to keep it."""


@dataclass(eq=False)
class Call:
    frame: bytes
    """The function and its arguments."""
    seconds: float | None = None
    near: Near | None = None
    background: bool = False
    on_progress: Callable[[Any], object] | None = None
    future: Future[Any] = field(default_factory=Future)
    """It is never marked as running, so that it can be cancelled at any time."""
    submitted: float = field(default_factory=monotonic)
    started: float = 0.0
    last_wanted: float = 0.0
    has_told: bool = False

    @property
    def extra_seconds(self) -> float:
        return self.near.seconds if self.near else 0.0

    def end(self, reply: Reply, value: Any) -> None:
        with suppress(InvalidStateError):  # It was cancelled, or is overdue.
            if reply is Reply.RESULT:
                self.future.set_result(value)
            else:
                self.future.set_exception(value)


class Worker:
    def __init__(self) -> None:
        """Raises `OSError` if no process can be started."""
        # With -P, no file in the user's folder can be imported in place of a library.
        command = sys.executable, "-P", "-m", "likeso.workers"
        # In a session of its own, it gets no Ctrl-C that was meant for this process.
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        self._call: Call | None = None
        self._heard = monotonic()
        self.is_sound = True

    @property
    def died_idle(self) -> bool:
        return self.is_sound and self._process.poll() is not None

    def run(self, call: Call) -> None:
        """Blocks until the call has ended, one way or another."""
        self._heard = call.started = call.last_wanted = monotonic()
        self._call = call
        try:
            reply, value = self._exchange(call)
        except Exception as cause:
            self.kill()
            reply, value = Reply.ERROR, WorkerLost(repr(cause))
        self._call = None
        call.end(reply, value)

    def _exchange(self, call: Call) -> tuple[Reply, Any]:
        calls, replies = self._process.stdin, self._process.stdout
        assert calls and replies
        write(calls, call.frame)
        while True:
            reply, value = pickle.loads(read(replies))
            self._heard = monotonic()
            if reply is Reply.PROGRESS:
                call.has_told = True
                if call.on_progress:
                    call.on_progress(value)
                write(calls, framed(not call.future.done()))
            elif reply is not Reply.ALIVE:
                return reply, value

    def inspect(self) -> None:
        """Kills the process if it hangs, or its call is overdue or was cancelled a while ago."""
        if (call := self._call) is None:
            return
        now = monotonic()
        if call.seconds is not None and now > call.started + call.seconds:
            call.end(Reply.ERROR, Overdue())
        if not call.future.done():
            call.last_wanted = now
        grace = TELLING_GRACE_SECONDS if call.has_told else GRACE_SECONDS + call.extra_seconds
        if now > min(call.last_wanted + grace, self._heard + SILENCE_SECONDS):
            self.kill()

    def kill(self) -> None:
        self.is_sound = False
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # Closes the pipes, and waits.
            pass
