"""Gives pending jobs to workers, the latest edit first, and stops those that nobody wants."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from likeso.analysis.jobs import run
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Report
from likeso_server.files import OpenFile
from likeso_server.pool import AsyncPool, Failed
from likeso_server.tasks import Tasks

MOST_WORKERS = 2
# A job gets this long, and more for its tables. A usual one takes a thousandth of it.
JOB_SECONDS, SECONDS_A_BYTE = 20.0, 2e-6


def time_limit(job: Job) -> float:
    return JOB_SECONDS + SECONDS_A_BYTE * sum(file.stamp.size for file in job.data if file.stamp)


class Scheduler:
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
        self._wake = asyncio.Event()

    def wake(self) -> None:
        self._wake.set()

    def pending(self) -> list[Job]:
        return [job for file in reversed(list(self._files)) for job in file.analysis.pending()]

    async def run(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            pending = self.pending()
            for job in self._running.keys() - set(pending):
                self._running.pop(job).cancel()
            for rank, job in enumerate(pending[:MOST_WORKERS]):
                if job not in self._running:
                    self._running[job] = self._tasks.start(self._work(job, background=rank > 0))

    async def _work(self, job: Job, background: bool) -> None:
        try:
            report = await self._pool.run(
                time_limit(job), run.run_job, job, near=job.data or job, background=background
            )
        except Failed:
            hints: dict[str, float] = {}
            with suppress(Failed):
                hints = await self._pool.run(JOB_SECONDS, run.hints, job)
            report = Report(complete=False, stopped=True, hints=hints)
        del self._running[job]
        for file in list(self._files):
            if file.analysis.record(job, report):
                self._reported(file)
        self.wake()
