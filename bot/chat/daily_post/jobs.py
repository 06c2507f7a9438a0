"""One kind of the announcer's work, with a task and a back-off for each channel."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import Generic, NamedTuple, TypeVar

import discord

from bot.chat.pacing import ERRORS, Requests
from bot.play.calendar import Clock
from bot.store.errors import Unavailable

log = logging.getLogger(__name__)
Job = TypeVar("Job")

_BACK_OFF_SECONDS = (0, 30, 60, 120, 300, 900)
"""After each failure in a row. The first is tried again at the next round."""
_AT_THE_DATABASE = 2
"""So many jobs read it at once, which leaves connections for the players."""


class _BackOff(NamedTuple):
    failures: int
    until: datetime


class _Stopping(Exception):
    """Ends a job that has not yet claimed anything."""


class Jobs(Generic[Job]):
    def __init__(
        self,
        do: Callable[[Job], Awaitable[None]],
        requests: Requests,
        clock: Clock,
        stopping: asyncio.Event,
    ) -> None:
        self._do, self._requests, self._clock, self._stopping = do, requests, clock, stopping
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._back_offs: dict[int, _BackOff] = {}
        self._database = asyncio.Semaphore(_AT_THE_DATABASE)

    @property
    def under_way(self) -> list[asyncio.Task[None]]:
        return list(self._tasks.values())

    def start(self, by_channel: Mapping[int, Job]) -> None:
        """Begin each job, unless its channel is busy or backing off."""
        now = self._clock()
        forgotten = now - timedelta(seconds=_BACK_OFF_SECONDS[-1])
        self._back_offs = {key: it for key, it in self._back_offs.items() if it.until > forgotten}
        for channel_id, job in by_channel.items():
            back_off = self._back_offs.get(channel_id)
            if channel_id not in self._tasks and (back_off is None or back_off.until <= now):
                self._tasks[channel_id] = asyncio.create_task(self._run(channel_id, job))

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[None]:
        """For what a job reads and claims. It comes when its request can follow at once."""
        async with self._database:
            await self._requests.caught_up()
            if self._stopping.is_set():
                raise _Stopping
            yield

    async def _run(self, channel_id: int, job: Job) -> None:
        try:
            await self._do(job)
        except _Stopping:
            pass
        except (*ERRORS, Unavailable) as error:
            log.warning("The daily post in channel %d will be tried again: %r", channel_id, error)
            self._back_off(channel_id, error)
        except Exception as error:
            log.exception("The daily post in channel %d failed.", channel_id)
            self._back_off(channel_id, error)
        else:
            self._back_offs.pop(channel_id, None)
        finally:
            del self._tasks[channel_id]

    def _back_off(self, channel_id: int, error: Exception) -> None:
        earlier = self._back_offs.get(channel_id)
        failures = earlier.failures if earlier else 0
        asked = error.retry_after if isinstance(error, discord.RateLimited) else 0
        seconds = max(asked, _BACK_OFF_SECONDS[min(failures, len(_BACK_OFF_SECONDS) - 1)])
        until = self._clock() + timedelta(seconds=seconds)
        self._back_offs[channel_id] = _BackOff(failures + 1, until)
