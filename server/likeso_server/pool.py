"""Starts, lends and replaces worker processes."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from likeso.analysis.jobs.run import warm_up
from likeso_server import worker
from likeso_server.tasks import Tasks

Reply = TypeVar("Reply")

# A worker that misses this many seconds of beats hangs, even on a loaded machine.
SILENCE_SECONDS = 8.0
# A second worker starts when the first has kept others waiting about as long as a start takes.
PATIENCE_SECONDS = 1.0
MOST_WORKERS = 2


class Failed(Exception):
    """A call gave no result."""


class Lost(Failed):
    """The worker died or hung, so another may do better."""


class Worker:
    def __init__(self, process: Process) -> None:
        self.process, self.is_sound = process, True

    async def call(self, function: Callable[..., Reply], *arguments: Any) -> Reply:
        """A call that is cancelled leaves the worker unfit for another."""
        calls, replies = self.process.stdin, self.process.stdout
        assert calls and replies
        calls.write(worker.framed(pickle.dumps((function, arguments))))
        self.is_sound, reply = False, b""
        try:
            while not reply:
                async with asyncio.timeout(SILENCE_SECONDS):
                    [length] = worker.LENGTH.unpack(await replies.readexactly(worker.LENGTH.size))
                    reply = await replies.readexactly(length)
        except (EOFError, OSError) as error:
            raise Lost from error
        self.is_sound = True
        succeeded, result = pickle.loads(reply)
        if not succeeded:
            raise Failed
        return cast(Reply, result)

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


class Pool:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._workers: set[Worker] = set()
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._starting = 0

    def start_one(self) -> None:
        self._starting += 1
        self._tasks.start(self._start())

    async def _start(self) -> None:
        try:
            # With -P, no file in the user's folder can be imported in place of a library.
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", worker.__name__, stdin=PIPE, stdout=PIPE
            )
            self._workers.add(new := Worker(process))
            # One that cannot start is lent all the same, so that its job fails and says so.
            with suppress(Failed):
                await new.call(warm_up)
            self._idle.put_nowait(new)
        finally:
            self._starting -= 1

    async def take(self) -> Worker:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return await self._idle.get()
            if not self._starting and len(self._workers) < MOST_WORKERS:
                self.start_one()

    def give_back(self, lent: Worker) -> None:
        if lent.is_sound:
            self._idle.put_nowait(lent)
            return
        self._tasks.start(self._end(lent))
        self.start_one()

    async def _end(self, lost: Worker) -> None:
        await lost.end()
        self._workers.discard(lost)

    async def run(self, seconds: float, function: Callable[..., Reply], *arguments: Any) -> Reply:
        """Raises `Failed`. A worker that is lost gets one successor."""
        try:
            return await self._run(seconds, function, *arguments)
        except Lost:
            return await self._run(seconds, function, *arguments)

    async def _run(self, seconds: float, function: Callable[..., Reply], *arguments: Any) -> Reply:
        lent = await self.take()
        try:
            return await asyncio.wait_for(lent.call(function, *arguments), seconds)
        except TimeoutError:
            raise Failed from None
        finally:
            self.give_back(lent)

    async def close(self) -> None:
        await asyncio.gather(*(each.end() for each in self._workers))
