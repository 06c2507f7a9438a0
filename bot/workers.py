"""Worker processes for the slow work, so that the event loop stays free for taps."""

from __future__ import annotations

import asyncio
import logging
import multiprocessing
import threading
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from contextvars import Context
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.errors import RESTARTING, Busy
from bot.worker_process import begin_work

log = logging.getLogger(__name__)
Result = TypeVar("Result")

QUEUE_LIMIT = 8
"""How many reviews, or long jobs, may wait. Hints are quick, so any number may."""
IDLE_SECONDS = 120
"""A worker that has had no job for so long ends, which gives its memory back."""
_GIVING_WAY_SECONDS = 1
_RESULTS_KEPT = 200


class Workers:
    """A worker each for hints, reviews and long jobs, so that none waits behind a slower kind.

    The slower a worker's jobs are, the less of a busy CPU it gets.
    """

    def __init__(self) -> None:
        self._hints, self._reviews = Worker(niceness=5), Worker(niceness=10)
        self.long = Worker(niceness=15)
        """The bot's own jobs go straight to this one, however long its queue."""
        self._under_way: set[tuple[int, bool]] = set()
        self._reviewing = 0
        self.results: LRUCache[Hashable, Any] = LRUCache(_RESULTS_KEPT)
        """The latest that were asked for `once`. A search gives the same result every time."""

    @property
    def waiting(self) -> int:
        """Count the jobs that someone may be waiting for."""
        return self._hints.jobs + self._reviews.jobs + self.long.jobs

    async def run(
        self, job: Callable[[], Result], *, player_id: int, quick: bool = False
    ) -> Result:
        """Run a picklable job for a player, who may have one quick job and one long job at once."""
        if (player_id, quick) in self._under_way:
            raise Busy("I'm still working on your last request. Try again when it's done.")
        if not quick:
            _check_room(self.long.jobs)
        self._under_way.add((player_id, quick))
        try:
            return await (self._for_hint() if quick else self.long).run(job)
        finally:
            self._under_way.remove((player_id, quick))

    async def run_review(self, job: Callable[[], Result]) -> Result:
        """Run a job of about a second, whatever else its player is waiting for."""
        _check_room(self._reviewing)
        self._reviewing += 1
        try:
            return await self._reviews.run(job)
        finally:
            self._reviewing -= 1

    async def once(self, key: Hashable, search: Callable[[], Awaitable[Result]]) -> Result:
        """Return the result that is kept under a key, or else search for it."""
        if key not in self.results:
            self.results[key] = await search()
        return cast(Result, self.results[key])

    def close(self) -> None:
        """End the workers at once. Jobs that were running or waiting are refused."""
        for worker in (self._hints, self._reviews, self.long):
            worker.close()

    def _for_hint(self) -> Worker:
        """Choose a hint's worker. A crowd's hints also go to the reviews', while that has none."""
        crowded = self._hints.jobs > self._reviews.jobs + 1
        return self._reviews if crowded and not self._reviewing else self._hints


def _check_room(queued: int) -> None:
    if queued >= QUEUE_LIMIT:
        raise Busy("A lot of players are asking for that just now. Try again in a minute.")


class Worker:
    """One process, which starts when it is needed, ends when idle, and is replaced if it dies."""

    def __init__(self, niceness: int) -> None:
        self.jobs = 0
        self._niceness = niceness
        # Jobs wait here and not in the pool, where one that kills the worker would fail them all.
        self._lock = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._idling: asyncio.TimerHandle | None = None
        self._closed = False

    async def run(self, job: Callable[[], Result]) -> Result:
        if self._lock.locked() and not self.jobs:
            self._stop()  # Its job can wait, and will begin again.
        self.jobs += 1
        try:
            async with self._lock:
                # A second try covers a worker that was killed from outside, perhaps long ago.
                for _ in range(2):
                    with suppress(BrokenProcessPool):
                        return await self._attempt(job)
                raise Busy("That search was interrupted. Please try again.")
        finally:
            self.jobs -= 1

    async def run_when_free(self, job: Callable[[], Result]) -> Result:
        """Run a job once no other is waiting, and again later if another cuts it short."""
        while True:
            # It never queues, or it would begin after each of a crowd's jobs, and be cut short.
            if not (self.jobs or self._lock.locked()):
                async with self._lock:
                    with suppress(BrokenProcessPool):
                        return await self._attempt(job)
            await asyncio.sleep(_GIVING_WAY_SECONDS)

    def close(self) -> None:
        self._closed = True
        self._stop(wait=True)

    async def _attempt(self, job: Callable[[], Result]) -> Result:
        if self._closed:
            raise Busy(RESTARTING)
        if self._idling:
            self._idling.cancel()
        loop, pool = asyncio.get_running_loop(), self._pool or self._start()
        try:
            return await loop.run_in_executor(pool, job)
        except BrokenProcessPool:
            if self._pool is pool:
                log.warning("A search worker died, and will be replaced.")
                self._stop()
            raise
        finally:
            # The timer is no part of the request. If it seemed so, the demo would wait it out.
            self._idling = Context().run(lambda: loop.call_later(IDLE_SECONDS, self._stop))

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            1, context, begin_work, (self._lifeline[0], self._niceness)
        )
        return self._pool

    def _stop(self, *, wait: bool = False) -> None:
        for end in self._lifeline:
            end.close()
        if self._pool:
            # Not shutdown(wait=False): early Python 3.12 hangs if a pool is dropped as it breaks.
            ending = threading.Thread(target=self._pool.shutdown)
            ending.start()
            if wait:
                ending.join()
        self._pool, self._lifeline = None, ()
