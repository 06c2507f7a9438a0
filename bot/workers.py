"""Worker processes for the slow work, so that the event loop stays free for taps."""

from __future__ import annotations

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from bot.errors import RESTARTING, Busy
from solitaire.phrases import Phrase

log = logging.getLogger(__name__)
Result = TypeVar("Result")

QUEUE_LIMIT = 8
"""How many reviews, or long jobs, may wait. Hints are quick, so any number may."""


class Workers:
    """A worker for each kind of job, so that none waits behind a slower kind.

    Hints have two, for when many come at once. Each worker starts when first needed. The slower
    its jobs are, the less of a busy CPU it gets.
    """

    def __init__(self, queue_limit: int = QUEUE_LIMIT) -> None:
        self._quick = _Worker(niceness=5), _Worker(niceness=5)
        self._reviews, self._long = _Worker(niceness=10), _Worker(niceness=15)
        self._background = _Worker(niceness=19)
        self._under_way: set[tuple[int, bool]] = set()
        self._queue_limit = queue_limit

    @property
    def waiting(self) -> int:
        """Count the jobs that someone may be waiting for."""
        return sum(worker.jobs for worker in (*self._quick, self._reviews, self._long))

    async def run(
        self, job: Callable[[], Result], *, player_id: int, quick: bool = False
    ) -> Result:
        """Run a picklable job for a player, who may have one quick job and one long job at once."""
        worker = min(self._quick, key=lambda it: it.jobs) if quick else self._long
        if (player_id, quick) in self._under_way:
            raise Busy(Phrase("I'm still working on your last request. Try again when it's done."))
        if not quick:
            self._check_room(worker)
        self._under_way.add((player_id, quick))
        try:
            return await worker.run(job)
        finally:
            self._under_way.remove((player_id, quick))

    async def run_review(self, job: Callable[[], Result]) -> Result:
        """Run a job of about a second, whatever else its player is waiting for."""
        self._check_room(self._reviews)
        return await self._reviews.run(job)

    async def run_for_everyone(self, job: Callable[[], Result]) -> Result:
        """Run one of the bot's own jobs, however long the queue."""
        return await self._long.run(job)

    async def run_in_background(self, job: Callable[[], Result]) -> Result:
        """Run a job that nobody is waiting for."""
        return await self._background.run(job)

    def end_background(self) -> None:
        """Free the memory of the idle background worker. Its next job starts it again."""
        self._background.stop(wait=False)

    def close(self) -> None:
        """End the workers at once. Jobs that were running or waiting are refused."""
        for worker in (*self._quick, self._reviews, self._long, self._background):
            worker.close()

    def _check_room(self, worker: _Worker) -> None:
        if worker.jobs >= self._queue_limit:
            raise Busy(
                Phrase("A lot of players are asking for that just now. Try again in a minute.")
            )


class _Worker:
    """One process, replaced if it dies."""

    def __init__(self, niceness: int) -> None:
        self.jobs = 0
        self._niceness = niceness
        # Jobs wait here and not in the pool, where one that kills the worker would fail them all.
        self._lock = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._closed = False

    async def run(self, job: Callable[[], Result]) -> Result:
        self.jobs += 1
        try:
            async with self._lock:
                return await self._attempt(job)
        finally:
            self.jobs -= 1

    def close(self) -> None:
        self._closed = True
        self.stop()

    def stop(self, *, wait: bool = True) -> None:
        for end in self._lifeline:
            end.close()
        if self._pool:
            self._pool.shutdown(wait)
        self._pool, self._lifeline = None, ()

    async def _attempt(self, job: Callable[[], Result]) -> Result:
        # A second try covers a worker that was killed from outside, perhaps long ago.
        for _ in range(2):
            if self._closed:
                raise Busy(RESTARTING)
            pool = self._pool or self._start()
            with suppress(BrokenProcessPool):
                return await asyncio.get_running_loop().run_in_executor(pool, job)
            if not self._closed:
                log.warning("A search worker died, and will be replaced.")
                self.stop()
        raise Busy(Phrase("That search was interrupted. Please try again."))

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            1, context, _begin_work, (self._lifeline[0], self._niceness)
        )
        return self._pool


def _begin_work(lifeline: Connection, niceness: int) -> None:
    """Yield the CPU to the bot, leave Ctrl+C to it, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_exit_with, args=(lifeline,), daemon=True).start()


def _exit_with(lifeline: Connection) -> None:
    """Nothing is ever sent on the lifeline. It closes when the bot stops, even by `kill -9`."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
