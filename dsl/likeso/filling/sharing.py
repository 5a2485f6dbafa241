"""Shares the batches of a long table with worker processes."""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, Generic, Self, TypeVar

Item = TypeVar("Item")
Part = TypeVar("Part")
Done = TypeVar("Done")

# One process reads and writes the table, and cannot keep more than this many busy.
MOST_WORKERS = 3
# Parts that wait for each worker, so that it never waits itself.
BACKLOG = 4
# This process works ahead of a slow worker by so many times its backlog, and then waits for it.
_LEAD = 3


def _end_with_parent() -> None:
    if parent := parent_process():

        def wait() -> None:
            parent.join()
            os._exit(1)

        Thread(target=wait, daemon=True).start()


@lru_cache(maxsize=1)
def _unpickled(work: bytes) -> Any:
    """A worker keeps the work from part to part, with all that it has built."""
    return pickle.loads(work)


def _do(work: bytes, part: object) -> Any:
    return _unpickled(work)(part)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts in this block ignores Ctrl-C from its first moment."""
    try:
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    except ValueError:  # This is not the main thread.
        yield
        return
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


class Sharing(Generic[Part, Done]):
    """This process does whatever the workers are not free to, or all of it if none can start."""

    def __init__(self, work: Callable[[Part], Done], *, wanted: bool) -> None:
        self.work, self.pickled = work, pickle.dumps(work)
        self.count = min((os.cpu_count() or 1) - 1, MOST_WORKERS) if wanted else 0
        self.pool: Executor | None = None
        self.started: list[Future[Any]] = []

    def __enter__(self) -> Self:
        if self.count:
            with _deaf_to_ctrl_c(), suppress(OSError, NotImplementedError):
                self.pool = ProcessPoolExecutor(self.count, get_context("spawn"), _end_with_parent)
                self.started = [self.pool.submit(int) for _ in range(self.count)]
        return self

    def __exit__(self, *_: object) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)

    def map(
        self, part_of: Callable[[Item], Part], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Done]]:
        """Each item with the work done on its part, in order."""
        waiting: deque[tuple[Item, Part, Future[Done]]] = deque()
        most = _LEAD * BACKLOG * self.count
        for item in items:
            part = part_of(item)
            busy = sum(not future.done() for *_, future in waiting)
            waiting.append((item, part, self._submit(part, busy)))
            while waiting and (waiting[0][2].done() or len(waiting) > most):
                yield self._result(*waiting.popleft())
        while waiting:
            yield self._result(*waiting.popleft())

    def _submit(self, part: Part, busy: int) -> Future[Done]:
        if self.pool and busy < BACKLOG * sum(future.done() for future in self.started):
            with suppress(BrokenExecutor):
                return self.pool.submit(_do, self.pickled, part)
        future: Future[Done] = Future()
        future.set_result(self.work(part))
        return future

    def _result(self, item: Item, part: Part, future: Future[Done]) -> tuple[Item, Done]:
        try:
            return item, future.result()
        except BrokenExecutor:
            return item, self.work(part)
