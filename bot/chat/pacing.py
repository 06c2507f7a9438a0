"""Requests that answer no interaction: paced, each with a deadline, and their failures sorted."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

from bot.chat.shards import share_of_shards

Result = TypeVar("Result")

REQUESTS_A_SECOND = 40
"""For all of the bot's processes. Discord allows 50, and other messages need a few."""
DEADLINE_SECONDS = 45
"""discord.py may sleep out a rate limit of 30 seconds, even after a request has succeeded."""
ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Failure(Enum):
    REFUSED = auto()
    """It wasn't carried out, and won't be until someone changes something."""
    POSTPONED = auto()
    """It wasn't carried out, and may be later."""
    UNSURE = auto()
    """It may have been carried out."""


def failure_of(error: Exception) -> Failure:
    match error:
        case discord.RateLimited() | aiohttp.ClientConnectorError():
            return Failure.POSTPONED
        case discord.HTTPException(status=HTTPStatus.TOO_MANY_REQUESTS | HTTPStatus.UNAUTHORIZED):
            return Failure.POSTPONED
        case discord.HTTPException() if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return Failure.REFUSED
    return Failure.UNSURE


class Requests:
    """Only their starts are spaced, so one that hangs takes nothing from the rest."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._queue = asyncio.Lock()
        self._next_at = 0.0

    async def make(self, request: Callable[[], Awaitable[Result]]) -> Result:
        loop = asyncio.get_running_loop()
        async with self._queue:
            await asyncio.sleep(self._next_at - loop.time())
            self._next_at = loop.time() + 1 / (REQUESTS_A_SECOND * share_of_shards(self._client))
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                return await request()
        except TimeoutError:
            # Cut short while it sleeps out a global limit, discord.py never lets another through.
            self._client.http._global_over.set()
            raise

    async def caught_up(self) -> None:
        """Wait until the requests already asked for have left."""
        async with self._queue:
            pass
