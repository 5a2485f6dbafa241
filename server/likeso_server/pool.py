"""The worker pool, for handlers to await."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from likeso.errors import LikesoError
from likeso.workers import Near, Overdue, Pool, WorkerLost

Result = TypeVar("Result")


class Failed(Exception):
    """A call gave no result: it ran past its time, broke, or lost two workers."""


class AsyncPool:
    def __init__(self, most: int, prepare: Callable[[], object] = tuple) -> None:
        self._pool = Pool(most, prepare)
        self.grow, self.close = self._pool.grow, self._pool.close

    async def run(
        self,
        seconds: float | None,
        function: Callable[..., Result],
        *arguments: Any,
        near: Near | None = None,
        background: bool = False,
        on_progress: Callable[[Any], object] | None = None,
    ) -> Result:
        """As `Pool.submit`, with `on_progress` called in the event loop, and a second try.

        Raises the function's own `LikesoError`, and `Failed` for anything else.
        """
        loop = asyncio.get_running_loop()

        def told(progress: object) -> None:
            if on_progress:
                loop.call_soon_threadsafe(on_progress, progress)

        submit = partial(
            self._pool.submit,
            function,
            *arguments,
            seconds=seconds,
            near=near,
            background=background,
            on_progress=told,
        )
        try:
            with suppress(WorkerLost):
                return await asyncio.wrap_future(submit())
            return await asyncio.wrap_future(submit())
        except LikesoError:
            raise
        except Overdue:
            raise Failed from None
        except Exception as error:
            logging.exception("a worker failed")
            raise Failed from error
