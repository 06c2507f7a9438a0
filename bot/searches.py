"""Worker processes for the slow work, so that the event loop stays free for taps."""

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

from solitaire.errors import Refusal

log = logging.getLogger(__name__)
Result = TypeVar("Result")

QUEUE_LIMIT = 8


class Busy(Refusal):
    """A search can't be taken on just now."""


class Searches:
    """Two workers, so that a hint never waits behind a review. Each starts when first needed."""

    def __init__(self, queue_limit: int = QUEUE_LIMIT) -> None:
        self._quick, self._long = _Worker(), _Worker()
        self._queue_limit = queue_limit
        self._players: set[int] = set()

    @property
    def waiting(self) -> int:
        return self._quick.jobs + self._long.jobs

    async def run(
        self, job: Callable[[], Result], *, player_id: int, quick: bool = False
    ) -> Result:
        """Run a picklable job for a player, or refuse if they or the worker have enough to do."""
        worker = self._quick if quick else self._long
        if player_id in self._players:
            raise Busy("I'm still working on your last request. Try again when it's done.")
        if worker.jobs >= self._queue_limit:
            raise Busy("A lot of players are asking for that just now. Try again in a minute.")
        self._players.add(player_id)
        try:
            return await worker.run(job)
        finally:
            self._players.remove(player_id)

    async def run_for_everyone(self, job: Callable[[], Result]) -> Result:
        """Run one of the bot's own jobs, however long the queue."""
        return await self._long.run(job)

    def close(self) -> None:
        self._quick.stop()
        self._long.stop()


class _Worker:
    """One process, replaced if it dies."""

    def __init__(self) -> None:
        self.jobs = 0
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()

    async def run(self, job: Callable[[], Result]) -> Result:
        self.jobs += 1
        try:
            # A second try covers a worker that died earlier, or of another job.
            for _ in range(2):
                pool = self._pool or self._start()
                try:
                    return await asyncio.get_running_loop().run_in_executor(pool, job)
                except BrokenProcessPool:
                    if pool is self._pool:
                        log.warning("A search worker died, and will be replaced.")
                        self.stop()
            raise Busy("That search was interrupted. Please try again.")
        finally:
            self.jobs -= 1

    def stop(self) -> None:
        for end in self._lifeline:
            end.close()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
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
