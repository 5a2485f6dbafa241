"""Gives pending jobs to workers, the latest edit first, and stops those that nobody wants."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from likeso.analysis.jobs import run
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Report
from likeso_server.files import OpenFile
from likeso_server.pool import Failed, Lost, Pool, Worker
from likeso_server.tasks import Tasks

# A stale job may run this long, since most end sooner than a new worker could start.
STALE_SECONDS = 0.5
# A job gets this long, and more for its tables. A usual one takes a thousandth of it.
JOB_SECONDS, SECONDS_A_BYTE = 20.0, 2e-6


def time_limit(job: Job) -> float:
    return JOB_SECONDS + SECONDS_A_BYTE * sum(file.stamp.size for file in job.data if file.stamp)


class Scheduler:
    def __init__(
        self,
        pool: Pool,
        tasks: Tasks,
        files: Collection[OpenFile],
        reported: Callable[[OpenFile], None],
    ) -> None:
        """`files` is a live view, with the file that was edited last at its end."""
        self._pool, self._tasks, self._files, self._reported = pool, tasks, files, reported
        self._running: list[Job] = []
        self._lost_once: list[Job] = []
        self._wake = asyncio.Event()

    def wake(self) -> None:
        self._wake.set()

    def pending(self) -> list[Job]:
        return [job for file in reversed(list(self._files)) for job in file.analysis.pending()]

    async def run(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            while self._next():
                worker = await self._pool.take()
                if job := self._next():
                    self._running.append(job)
                    self._tasks.start(self._work(worker, job))
                else:
                    self._pool.give_back(worker)

    def _next(self) -> Job | None:
        return next((job for job in self.pending() if job not in self._running), None)

    async def _work(self, worker: Worker, job: Job) -> None:
        try:
            if report := await self._report(worker, job):
                self._lost_once = [each for each in self._lost_once if each != job]
                for file in list(self._files):
                    if file.analysis.record(job, report):
                        self._reported(file)
        finally:
            self._running.remove(job)
            self.wake()

    async def _report(self, worker: Worker, job: Job) -> Report | None:
        """`None` where the job is stale, or is to be tried again."""
        try:
            return await self._while_wanted(worker, job)
        except Lost:
            if job not in self._lost_once:
                self._lost_once.append(job)
                return None
        except (Failed, TimeoutError):
            pass
        finally:
            self._pool.give_back(worker)
        hints: dict[str, float] = {}
        with suppress(Failed):
            hints = await self._pool.run(JOB_SECONDS, run.hints, job)
        return Report(complete=False, stopped=True, hints=hints)

    async def _while_wanted(self, worker: Worker, job: Job) -> Report | None:
        call = asyncio.ensure_future(worker.call(run.run_job, job))
        try:
            async with asyncio.timeout(time_limit(job)):
                while not (await asyncio.wait([call], timeout=STALE_SECONDS))[0]:
                    if job not in self.pending():
                        return None
            return call.result()
        finally:
            call.cancel()
