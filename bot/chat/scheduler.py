"""Does the work that nobody tapped for: it claims each job that is due, paces it, and backs off.

A feature marks a job with `bot.store.jobs.mark`, and says in a `Handler` how it is done.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain, zip_longest
from typing import NamedTuple

import discord

from bot.chat.client import Client
from bot.chat.failures import ERRORS, GONE, Failure, failure_of
from bot.chat.pacing import own_shards
from bot.store import jobs
from bot.store.errors import Unavailable
from bot.store.jobs import Claim
from bot.store.records.jobs import Job, Work

log = logging.getLogger(__name__)

CLAIM_LASTS = timedelta(minutes=1)
"""A job with no outcome by then is done again, as after the bot was killed."""
REFUSALS_FOR_EDITS = 1_000
"""Edits pause after so many refusals in ten minutes. At 10,000, Discord bans the host."""
REFUSALS_FOR_SENDS = 3_000
"""It is higher, so that refused edits can't keep a post waiting."""
_IN_A_ROUND = 20
"""Of each kind. The kinds take turns, so that a backlog of one holds up no other."""
_FINISHING_SECONDS = 10


class _BackOff(NamedTuple):
    first: timedelta
    longest: timedelta

    def wait_after(self, tries: int) -> timedelta:
        return min(self.first * (1 << min(tries - 1, 20)), self.longest)


_AFTER_TROUBLE = _BackOff(timedelta(seconds=5), timedelta(minutes=15))
_AFTER_REFUSAL = _BackOff(timedelta(minutes=1), timedelta(hours=17))


class Handler(NamedTuple):
    """How one kind of job is done."""

    work: Work
    run: Callable[[Client, Job], Awaitable[datetime | None]]
    """It reads what is needed afresh, does it, and returns when the job is next due, if ever.

    It must be safe to repeat. If it raises, the job is tried again until its message is gone,
    because an edit may be removing a deleted player's name. To give up, as a send may, it returns.
    """
    rest: timedelta = timedelta()
    """The least time between two runs of a job that has a next time."""
    at_once: int = 1_000
    """The most jobs that may be under way."""


class Scheduler:
    """A process does the jobs of its own shards. Should two share one, the database decides."""

    def __init__(self, client: Client, handlers: Iterable[Handler]) -> None:
        self._client, self._services = client, client.services
        self._handlers = {it.work: it for it in handlers}
        self._under_way: dict[Work, dict[int, asyncio.Task[None]]] = {
            work: {} for work in self._handlers
        }
        """By channel, so that a slow channel holds up no other."""

    async def start_due(self) -> bool:
        """Begin all the jobs that are due, at the pace of requests. Say whether there were any."""
        started = False
        while self._client.is_ready() and (found := await self._next_round()):
            for job in found:
                await self._client.requests.caught_up()
                await asyncio.gather(self._start(job), asyncio.sleep(self._client.requests.gap))
            started = True
        return started

    async def finish(self, seconds: float | None = _FINISHING_SECONDS) -> None:
        """Wait for the jobs under way. One that takes longer is cut short, and done again later."""
        if tasks := [task for its in self._under_way.values() for task in its.values()]:
            _, late = await asyncio.wait(tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.wait(tasks)

    async def _next_round(self) -> list[Job]:
        now, shards, queues = self._services.calendar.now(), own_shards(self._client), []
        async with self._services.database.reading() as db:
            for work in sorted(await jobs.kinds_due(db, now) & self._handlers.keys()):
                busy = self._under_way[work]
                most_refusals = REFUSALS_FOR_SENDS if work.sends else REFUSALS_FOR_EDITS
                room = min(_IN_A_ROUND, self._handlers[work].at_once - len(busy))
                if room > 0 and not self._client.requests.refused_lately(most_refusals):
                    due = await jobs.due(db, work, now, *shards, busy, room)
                    first_in_channel = {job.channel_id: job for job in reversed(due)}
                    queues.append([job for job in due if job in first_in_channel.values()])
        return [job for job in chain(*zip_longest(*queues)) if job]

    async def _start(self, job: Job) -> None:
        now = self._services.calendar.now()
        async with self._services.database.writing() as db:
            claim = await jobs.claim(db, job, now, now + CLAIM_LASTS)
        server = self._client.get_guild(job.server_id)
        # In a server's outage Discord would seem to refuse, so the job waits out its claim.
        if claim and not (server and server.unavailable):
            under_way = self._under_way[job.work]
            under_way[job.channel_id] = task = asyncio.create_task(self._run(claim))
            task.add_done_callback(lambda _: under_way.pop(job.channel_id))

    async def _run(self, claim: Claim) -> None:
        job, handler = claim.job, self._handlers[claim.job.work]
        try:
            again_at = None
            try:
                again_at = await handler.run(self._client, job)
            except discord.NotFound as error:
                if error.code not in GONE:
                    raise
            async with self._services.database.writing() as db:
                await jobs.finish(db, claim, again_at, claim.at + handler.rest)
        except (*ERRORS, Unavailable) as error:
            log.warning(
                "A %s in channel %d will be tried again: %r", job.work, job.channel_id, error
            )
            await self._back_off(claim, error)
        except Exception as error:
            log.exception("A %s in channel %d failed.", job.work, job.channel_id)
            await self._back_off(claim, error)

    async def _back_off(self, claim: Claim, error: Exception) -> None:
        back_off = _AFTER_REFUSAL if failure_of(error) is Failure.REFUSED else _AFTER_TROUBLE
        asked = timedelta(
            seconds=error.retry_after if isinstance(error, discord.RateLimited) else 0
        )
        now, wait = self._services.calendar.now(), back_off.wait_after(claim.tries)
        # The cause may be one message, so the channel's other jobs don't wait for hours.
        channel_wait = min(wait, _AFTER_TROUBLE.longest)
        with suppress(Unavailable):  # Then its claim runs out.
            async with self._services.database.writing() as db:
                await jobs.postpone(
                    db, claim.job, now + max(asked, wait), now + max(asked, channel_wait)
                )
