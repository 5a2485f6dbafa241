"""Shares the batches of a long run with other processes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, Generic, Self, TypeVar

Item = TypeVar("Item")
Piece = TypeVar("Piece")
Done = TypeVar("Done")

# One process reads and writes the table, and cannot keep more than this many busy.
MOST_HELPERS = 3
# Pieces that wait for each helper, so that it never waits itself.
BACKLOG = 4
# The pool's threads pass pieces on only when the main thread lets them; Python's 5 ms is too long.
_SWITCH_SECONDS = 0.0005
# A batch makes many tuples and no cycles. At Python's 700, collecting takes a fifth of a run.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000

_work: Callable[[Any], Any]


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _help(piece: Any) -> Any:
    return _work(piece)


class Helpers(Generic[Piece, Done]):
    """This process does whatever the others are not free to, or all of it if none can start."""

    def __init__(self, work: Callable[[Piece], Done], *, wanted: bool) -> None:
        self.work = work
        self.count = min((os.cpu_count() or 1) - 1, MOST_HELPERS) if wanted else 0
        self.pool: ProcessPoolExecutor | None = None
        self.started: list[Future[Any]] = []

    def __enter__(self) -> Self:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        if self.count:
            gc.freeze()  # The modules need no collecting, not even at the end.
            sys.setswitchinterval(_SWITCH_SECONDS)
            # Ctrl-C is for this process alone, also while the others are starting.
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
            with suppress(OSError, NotImplementedError):
                spawn = multiprocessing.get_context("spawn")
                self.pool = ProcessPoolExecutor(self.count, spawn, _start, (self.work,))
                self.started = [self.pool.submit(int) for _ in range(self.count)]
            signal.signal(signal.SIGINT, before)
        return self

    def __exit__(self, *_: object) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)

    def map(
        self, piece_of: Callable[[Item], Piece], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Done]]:
        """Each item with the work done on its piece, in order."""
        waiting: deque[tuple[Item, Piece, Future[Done]]] = deque()
        for item in items:
            piece = piece_of(item)
            busy = sum(not future.done() for *_, future in waiting)
            waiting.append((item, piece, self._submit(piece, busy)))
            while waiting and (waiting[0][2].done() or len(waiting) > 3 * BACKLOG * self.count):
                yield self._result(*waiting.popleft())
        while waiting:
            yield self._result(*waiting.popleft())

    def _submit(self, piece: Piece, busy: int) -> Future[Done]:
        if self.pool and busy < BACKLOG * sum(future.done() for future in self.started):
            with suppress(BrokenExecutor):
                return self.pool.submit(_help, piece)
        future: Future[Done] = Future()
        future.set_result(self.work(piece))
        return future

    def _result(self, item: Item, piece: Piece, future: Future[Done]) -> tuple[Item, Done]:
        try:
            return item, future.result()
        except BrokenExecutor:
            return item, self.work(piece)
