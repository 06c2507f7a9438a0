"""Runs the work that nobody tapped for, with a task and a back-off for each channel."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

import discord

from bot.chat.pacing import ERRORS, Requests
from bot.clock import Clock
from bot.store.errors import Unavailable

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

REFUSALS_FOR_EDITS = 1_000
"""Edits pause after so many refusals in ten minutes. At 10,000, Discord bans the host."""
REFUSALS_FOR_POSTS = 3_000
"""It is higher, so that refused edits can't keep a post waiting."""
_BACK_OFF_SECONDS = (0, 30, 60, 120, 300, 900)
"""After each failure in a row. The first is tried again at the next round."""
_AT_THE_DATABASE = 2
"""So many jobs read it at once, which leaves connections for the players."""


class _BackOff(NamedTuple):
    failures: int
    until: datetime


class _NotNow(Exception):
    """Ends a job before its next request. A later round finds its work again."""


class Jobs:
    """One kind of job. A channel has one at a time, and a slow channel holds up no other."""

    def __init__(
        self,
        subject: str,
        requests: Requests,
        clock: Clock,
        stopping: asyncio.Event,
        most_refusals: int = REFUSALS_FOR_EDITS,
    ) -> None:
        """`subject` is what the log calls the message that a job sends or edits."""
        self._subject, self._requests, self._clock = subject, requests, clock
        self._stopping, self._most_refusals = stopping, most_refusals
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._back_offs: dict[int, _BackOff] = {}
        self._database = asyncio.Semaphore(_AT_THE_DATABASE)

    def busy_channels(self) -> set[int]:
        """Return the channels that have a job under way, or are backing off."""
        now = self._clock()
        return {*self._tasks, *(key for key, it in self._back_offs.items() if it.until > now)}

    def start(self, by_channel: Mapping[int, Job]) -> None:
        """Begin each job, unless its channel is busy or backing off."""
        forgotten = self._clock() - timedelta(seconds=_BACK_OFF_SECONDS[-1])
        self._back_offs = {key: it for key, it in self._back_offs.items() if it.until > forgotten}
        busy = self.busy_channels()
        for channel_id, job in by_channel.items():
            if channel_id not in busy:
                self._tasks[channel_id] = asyncio.create_task(self._run(channel_id, job))

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for the jobs under way, and cancel those that take longer than `seconds`."""
        if tasks := list(self._tasks.values()):
            _, late = await asyncio.wait(tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.wait(tasks)

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[None]:
        """Wait until a request could be sent at once. A job reads and claims its work in here."""
        async with self._database:
            await self._requests.caught_up()
            if self._stopping.is_set() or self._requests.refused_lately(self._most_refusals):
                raise _NotNow
            yield

    async def _run(self, channel_id: int, job: Job) -> None:
        try:
            await job()
        except _NotNow:
            pass
        except (*ERRORS, Unavailable) as error:
            log.warning(
                "%s in channel %d will be tried again: %r", self._subject, channel_id, error
            )
            self._back_off(channel_id, error)
        except Exception as error:
            log.exception("%s in channel %d failed.", self._subject, channel_id)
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
