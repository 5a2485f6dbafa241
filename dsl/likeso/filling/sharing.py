"""Shares the batches of a long table with worker processes."""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

from likeso.workers import Pool, WorkerLost

Item = TypeVar("Item")
Part = TypeVar("Part")
Done = TypeVar("Done")

# One process reads and writes the table, and cannot keep more than this many busy.
MOST_WORKERS = 3
# Parts that wait for each worker, so that it never waits itself.
BACKLOG = 4
# This process works ahead of a slow worker by so many times its backlog, and then waits for it.
_LEAD = 3


def _cores() -> int:
    """In a container, this process may be allowed only a few of the machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@lru_cache(maxsize=1)
def _unpickled(work: bytes) -> Any:
    """A worker keeps the work from part to part, with all that it has built."""
    return pickle.loads(work)


def _do(work: bytes, part: object) -> Any:
    return _unpickled(work)(part)


class Sharing(Generic[Part, Done]):
    """This process does whatever the workers are not free to, or all of it if none can start."""

    def __init__(self, work: Callable[[Part], Done], *, wanted: bool) -> None:
        self.work, self.pickled = work, pickle.dumps(work)
        self.count = min(_cores() - 1, MOST_WORKERS) if wanted else 0
        self.pool = Pool(self.count)

    def __enter__(self) -> Self:
        for _ in range(self.count):
            self.pool.grow()
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()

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
        if busy < BACKLOG * self.pool.ready:
            return self.pool.submit(_do, self.pickled, part)
        future: Future[Done] = Future()
        future.set_result(self.work(part))
        return future

    def _result(self, item: Item, part: Part, future: Future[Done]) -> tuple[Item, Done]:
        try:
            return item, future.result()
        except WorkerLost:
            return item, self.work(part)
