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

log = logging.getLogger(__name__)
Result = TypeVar("Result")

QUEUE_LIMIT = 8


class Workers:
    """A worker each for hints, reviews and long jobs, so that none waits behind another kind.

    Each starts when first needed.
    """

    def __init__(self, queue_limit: int = QUEUE_LIMIT) -> None:
        self._quick, self._reviews, self._long = _Worker(), _Worker(), _Worker()
        self._queue_limit = queue_limit
        self._players: set[int] = set()

    @property
    def waiting(self) -> int:
        return self._quick.jobs + self._reviews.jobs + self._long.jobs

    async def run(
        self, job: Callable[[], Result], *, player_id: int, quick: bool = False
    ) -> Result:
        """Run a picklable job for a player, or refuse if they or the worker have enough to do."""
        worker = self._quick if quick else self._long
        if player_id in self._players:
            raise Busy("I'm still working on your last request. Try again when it's done.")
        self._check_room(worker)
        self._players.add(player_id)
        try:
            return await worker.run(job)
        finally:
            self._players.remove(player_id)

    async def run_review(self, job: Callable[[], Result]) -> Result:
        """Run a job of about a second, whatever else its player is waiting for."""
        self._check_room(self._reviews)
        return await self._reviews.run(job)

    async def run_for_everyone(self, job: Callable[[], Result]) -> Result:
        """Run one of the bot's own jobs, however long the queue."""
        return await self._long.run(job)

    def close(self) -> None:
        """End the workers at once. Jobs that were running or waiting are refused."""
        self._quick.close()
        self._reviews.close()
        self._long.close()

    def _check_room(self, worker: _Worker) -> None:
        if worker.jobs >= self._queue_limit:
            raise Busy("A lot of players are asking for that just now. Try again in a minute.")


class _Worker:
    """One process, replaced if it dies."""

    def __init__(self) -> None:
        self.jobs = 0
        # Jobs wait here and not in the pool, where one that kills the worker would fail them all.
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._closed = False

    async def run(self, job: Callable[[], Result]) -> Result:
        self.jobs += 1
        try:
            async with self._turn:
                return await self._attempt(job)
        finally:
            self.jobs -= 1

    def close(self) -> None:
        self._closed = True
        self._stop()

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
                self._stop()
        raise Busy("That search was interrupted. Please try again.")

    def _stop(self) -> None:
        for end in self._lifeline:
            end.close()
        if self._pool:
            self._pool.shutdown()
        self._pool, self._lifeline = None, ()

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(1, context, _begin_work, self._lifeline[:1])
        return self._pool


def _begin_work(lifeline: Connection) -> None:
    """Yield the CPU to the bot, leave Ctrl+C to it, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_exit_with, args=(lifeline,), daemon=True).start()


def _exit_with(lifeline: Connection) -> None:
    """Nothing is ever sent on the lifeline. It closes when the bot stops, even by `kill -9`."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
