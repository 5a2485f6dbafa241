"""What is kept for the grids: a worker that holds their tables, and each file's history."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from likeso.analysis.grid.history import History
from likeso.analysis.jobs.job import DataFile
from likeso_server.files import OpenFile
from likeso_server.pool import AsyncPool
from likeso_server.scheduler import JOB_SECONDS, SECONDS_A_BYTE

if TYPE_CHECKING:  # It is loaded with the first grid.
    from likeso.analysis.grid.plan import Counts, Plan

Result = TypeVar("Result")

# The worker, and the tables in its memory, go when no grid has been open for this long.
IDLE_SECONDS = 60.0


@dataclass
class Memory:
    history: History = field(default_factory=History)
    counts: "dict[str, Counts]" = field(default_factory=dict)
    """For each table the last ones, which stay in view while a transform is learned again."""


class Grids:
    """The worker is not one of those that search, so that a page never waits for a search."""

    def __init__(self) -> None:
        self._memories: WeakKeyDictionary[OpenFile, Memory] = WeakKeyDictionary()
        self._pool: AsyncPool | None = None
        self._users = 0
        self._closing: asyncio.TimerHandle | None = None

    def memory(self, file: OpenFile) -> Memory:
        memory = self._memories.setdefault(file, Memory())
        memory.history.note(file.analysis.transforms)
        return memory

    async def run(
        self,
        plan: "Plan",
        function: Callable[..., Result],
        *arguments: Any,
        background: bool = False,
    ) -> Result:
        """A call runs to its end even if it is cancelled: to stop it would lose the table."""
        size = plan.rows.stamp.size if isinstance(plan.rows, DataFile) and plan.rows.stamp else 0
        self._pool = self._pool or AsyncPool(most=1)
        seconds = JOB_SECONDS + SECONDS_A_BYTE * size
        with self.in_use():
            call = self._pool.run(seconds, function, *arguments, background=background)
            return await asyncio.shield(call)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._users += 1
        if self._closing:
            self._closing.cancel()
        try:
            yield
        finally:
            self._users -= 1
            if not self._users:
                self._closing = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None
