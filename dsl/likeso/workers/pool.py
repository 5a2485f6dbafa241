"""Hands calls to workers, and replaces the workers that are lost."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from threading import Condition, Event, Thread, current_thread
from time import monotonic
from typing import Any, Self, TypeVar

from cachetools import LRUCache

from likeso.workers.messages import Reply, framed
from likeso.workers.worker import Call, Near, Worker, WorkerLost

Result = TypeVar("Result")

# A call waits this long for its own worker, or before one more starts: about as long as a start.
PATIENCE_SECONDS = 1.0
_TICK_SECONDS = 0.1
_MOST_HOMES = 64


class Pool:
    """Each worker has a thread here, which takes calls for it. One more thread keeps the time."""

    def __init__(self, most: int, prepare: Callable[[], object] = tuple) -> None:
        """Each new worker first runs `prepare`. None starts until `grow` or `submit`."""
        self._most, self._prepare = most, framed((prepare, ()))
        self._waiting: list[Call] = []
        self._workers: dict[Thread, Worker] = {}
        self._threads: list[Thread] = []
        self._starting: set[Thread] = set()
        self._homes: LRUCache[Hashable, Worker] = LRUCache(_MOST_HOMES)
        """For each `near`, the worker that last ran such a call."""
        self._changed, self._closed = Condition(), Event()
        Thread(target=self._keep_time, daemon=True).start()

    @property
    def ready(self) -> int:
        """How many workers have started."""
        return len(self._threads) - len(self._starting)

    def grow(self) -> None:
        """Starts one more worker, if there is room for it."""
        with self._changed:
            if len(self._threads) < self._most and not self._closed.is_set():
                self._threads.append(thread := Thread(target=self._serve, daemon=True))
                self._starting.add(thread)
                thread.start()

    def submit(
        self,
        function: Callable[..., Result],
        *arguments: Any,
        seconds: float | None = None,
        near: Near | None = None,
        background: bool = False,
        on_progress: Callable[[Any], object] | None = None,
    ) -> Future[Result]:
        """The future gives the function's result or error, or else `WorkerLost` or `Overdue`.

        Cancelling it stops the call, even under way. `seconds` counts from the call's start. Calls
        with the same `near` go to the same worker unless it keeps them waiting. A `background` call
        gives way to the others. `on_progress` gets, in another thread, what the function `tell`s.
        """
        call = Call(framed((function, arguments)), seconds, near, background, on_progress)
        with self._changed:
            self._waiting.append(call)
            self._changed.notify_all()
            if not self._threads:
                self.grow()
        return call.future

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
            for worker in self._workers.values():
                worker.kill()
        for thread in self._threads:
            thread.join()
        for call in self._waiting:
            call.future.cancel()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _serve(self) -> None:
        """Runs calls on one worker after another."""
        while not self._closed.is_set():
            try:
                worker = self._start()
            except OSError as cause:
                if call := self._take(None):
                    call.end(Reply.ERROR, WorkerLost(repr(cause)))
                continue
            # One that died in starting is given a call all the same, which then fails and says so.
            while call := self._take(worker):
                worker.run(call)
                if not worker.is_sound:
                    break
            worker.close()

    def _start(self) -> Worker:
        thread = current_thread()
        self._starting.add(thread)
        try:
            worker = Worker()
            with self._changed:
                self._workers[thread] = worker
            if not self._closed.is_set():
                worker.run(Call(self._prepare))
            return worker
        finally:
            self._starting.discard(thread)

    def _take(self, worker: Worker | None) -> Call | None:
        """Waits for a call that this worker should run. `None` once it or the pool has ended."""
        with self._changed:
            while not (self._closed.is_set() or (worker and worker.died_idle)):
                self._waiting = [call for call in self._waiting if not call.future.cancelled()]
                if suited := [call for call in self._waiting if self._suits(call, worker)]:
                    self._waiting.remove(call := min(suited, key=lambda each: each.background))
                    if call.near and worker:
                        self._homes[call.near.key] = worker
                    return call
                self._changed.wait()
        return None

    def _suits(self, call: Call, worker: Worker | None) -> bool:
        home = self._homes.get(call.near.key) if call.near else None
        return home is None or home is worker or not home.is_sound or _has_waited(call)

    def _keep_time(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            with self._changed:
                workers = list(self._workers.values())
                if any(_has_waited(call) and not call.future.done() for call in self._waiting):
                    self._changed.notify_all()
                    if not self._starting:
                        self.grow()
            for worker in workers:
                worker.inspect()


def _has_waited(call: Call) -> bool:
    return monotonic() > call.submitted + PATIENCE_SECONDS + call.extra_seconds
