"""Gives jobs to workers, the latest edit first, and stops those that nobody wants."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from likeso.analysis.jobs import run
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Report
from likeso.workers import Near
from likeso_server.files import OpenFile
from likeso_server.pool import AsyncPool, Failed
from likeso_server.tasks import Tasks

Result = TypeVar("Result")

MOST_WORKERS = 2
# A job gets this long, and more for its tables. A usual one takes a thousandth of it.
JOB_SECONDS, SECONDS_A_BYTE = 20.0, 2e-6
# About how long a worker takes to read and profile a table.
_READING_SECONDS_A_BYTE = 3e-7


def time_limit(job: Job) -> float:
    return JOB_SECONDS + SECONDS_A_BYTE * job.data_bytes


class Scheduler:
    """A job is a row of short calls: to read its tables, for its first report, and to check rows.

    So an edit never waits long for a check of rows, and never costs a table that has been read.
    """

    def __init__(
        self,
        pool: AsyncPool,
        tasks: Tasks,
        files: Collection[OpenFile],
        reported: Callable[[OpenFile], None],
    ) -> None:
        """`files` is a live view, with the file that was edited last at its end."""
        self._pool, self._tasks, self._files, self._reported = pool, tasks, files, reported
        self._running: dict[Job, asyncio.Task[None]] = {}
        self._reading: dict[Hashable, asyncio.Task[None]] = {}
        self._wake = asyncio.Event()

    def wake(self) -> None:
        self._wake.set()

    def pending(self) -> list[Job]:
        return [job for file in reversed(list(self._files)) for job in file.analysis.pending()]

    def checking(self) -> list[Job]:
        return [job for file in reversed(list(self._files)) for job in file.analysis.checking()]

    async def run(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            pending, checking = self.pending(), self.checking()
            for job in self._running.keys() - {*pending, *checking}:
                self._running.pop(job).cancel()
            for rank, job in enumerate(pending[:MOST_WORKERS]):
                self._start(job, partial(self._first_report, job, background=rank > 0))
            for job in () if pending else checking[:1]:
                self._start(job, partial(self._check, job))

    def _start(self, job: Job, step: Callable[[], Awaitable[Report | None]]) -> None:
        if job not in self._running:
            self._running[job] = self._tasks.start(self._record(job, step))

    async def _record(self, job: Job, step: Callable[[], Awaitable[Report | None]]) -> None:
        try:
            report = await step()
        except Failed:
            report = Report(stopped=True)
            with suppress(Failed):
                report = await self._pool.run(JOB_SECONDS, run.stopped_report, job)
        del self._running[job]
        for file in list(self._files):
            if report and file.analysis.record(job, report):
                self._reported(file)
        self.wake()

    async def _first_report(self, job: Job, *, background: bool) -> Report:
        if job.data:
            # The next edit will want the same tables, so their reading outlives this job.
            tables = job.data, job.parameters
            if tables not in self._reading:
                self._reading[tables] = self._tasks.start(self.call(run.read_tables, job))
                self._reading[tables].add_done_callback(lambda _: self._reading.pop(tables))
            await asyncio.shield(self._reading[tables])
        return await self.call(run.first_report, job, background=background)

    async def _check(self, job: Job) -> Report | None:
        return await self.call(run.check_more, job, background=True)

    async def call(
        self, function: Callable[..., Result], job: Job, *arguments: Any, background: bool = False
    ) -> Result:
        """Runs a function of a job, in the worker that has its tables and its search."""
        return await self._pool.run(
            time_limit(job),
            function,
            job,
            *arguments,
            near=Near(job.data or job, _READING_SECONDS_A_BYTE * job.data_bytes),
            background=background,
        )
