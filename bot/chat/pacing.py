"""Requests that answer no interaction: paced by a process's share of the shards, with deadlines."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from http import HTTPStatus
from typing import NamedTuple, TypeVar

import discord

Result = TypeVar("Result")

REQUESTS_A_SECOND = 40
"""For all of the bot's processes. Discord allows 50, and other messages need a few."""
DEADLINE_SECONDS = 45
"""discord.py may sleep out a rate limit of 30 seconds, even after a request has succeeded."""
_LONGEST_SLEEP_SECONDS = 35
"""A little more than the longest rate limit that discord.py sleeps out."""
_REFUSALS_COUNT_SECONDS = 600
_COUNTED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
"""The answers that count towards Discord's ban."""


class Shards(NamedTuple):
    total: int
    ids: Sequence[int]

    @property
    def share(self) -> float:
        return len(self.ids) / self.total

    def serve(self, server_id: int) -> bool:
        return (server_id >> 22) % self.total in self.ids


class _Deadline(NamedTuple):
    at: float
    timeout: asyncio.Timeout


_deadline: ContextVar[_Deadline | None] = ContextVar("deadline", default=None)


def extend_deadline() -> None:
    """Let this task's request sleep out the rate limit that it has just met.

    If discord.py is cancelled while it sleeps out a global limit, it never sends another request.
    """
    if deadline := _deadline.get():
        awake = asyncio.get_running_loop().time() + _LONGEST_SLEEP_SECONDS
        deadline.timeout.reschedule(max(deadline.at, awake))


def restore_deadline() -> None:
    """Before each try, take back any extension. A request that overslept is not tried again."""
    if deadline := _deadline.get():
        if deadline.at <= asyncio.get_running_loop().time():
            raise discord.RateLimited(0)
        deadline.timeout.reschedule(deadline.at)


def own_shards(client: discord.AutoShardedClient) -> Shards:
    total = client.shard_count or 1
    return Shards(total, client.shard_ids or range(total))


class Requests:
    """Spaces out the starts of requests. One that hangs doesn't delay the others."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._queue = asyncio.Lock()
        self._next_at = 0.0
        self._refused_at: deque[float] = deque()

    @property
    def gap(self) -> float:
        """The least number of seconds between the starts of two requests."""
        return 1 / (REQUESTS_A_SECOND * own_shards(self._client).share)

    async def make(self, request: Callable[[], Awaitable[Result]]) -> Result:
        loop = asyncio.get_running_loop()
        async with self._queue:
            await asyncio.sleep(self._next_at - loop.time())
            self._next_at = loop.time() + self.gap
        at = loop.time() + DEADLINE_SECONDS
        async with asyncio.timeout_at(at) as timeout:
            token = _deadline.set(_Deadline(at, timeout))
            try:
                return await request()
            except (discord.HTTPException, discord.RateLimited) as error:
                if isinstance(error, discord.RateLimited) or error.status in _COUNTED:
                    self._refused_at.append(loop.time())
                raise
            finally:
                _deadline.reset(token)

    def refused_lately(self, times: int) -> bool:
        """Say whether this process has had its share of so many refusals in ten minutes."""
        since = asyncio.get_running_loop().time() - _REFUSALS_COUNT_SECONDS
        while self._refused_at and self._refused_at[0] < since:
            self._refused_at.popleft()
        return len(self._refused_at) >= times * own_shards(self._client).share

    async def caught_up(self) -> None:
        """Wait until the requests already asked for have left."""
        async with self._queue:
            pass
