"""A stand-in whose channels can be in trouble, and which notes when each request comes."""

import asyncio
import time
from contextlib import aclosing
from enum import StrEnum

from bot.clock import system_clock
from bot.features.daily_post import queries
from bot.store import jobs
from bot.store.database import Database
from bot.store.records.jobs import Job, Work
from bot.store.records.servers import Announcement
from tests.standin import payloads
from tests.standin.server import StandIn
from tests.standin.wire import ApiError, read, respond


class Trouble(StrEnum):
    HANGING = "hanging"
    FAILING = "failing"
    REFUSING = "refusing"
    LIMITED = "rate-limited"
    ALL_LIMITED = "limited globally, once"
    ANSWER_LOST = "posted but answered with an error, and then rate-limited"


class Channels(StandIn):
    def __init__(self, *, record=True):
        super().__init__(record=record)
        self.troubles = {}
        """By channel."""
        self.asked = []
        """The time and channel, if any, of each request that counts towards the global limit."""
        self.posted = []
        """The time and channel of each post."""
        self._closing = asyncio.Event()

    async def __aexit__(self, *error):
        self._closing.set()
        await super().__aexit__(*error)

    def busiest_second(self):
        times = [at for at, _ in self.asked]
        return max(sum(start <= at < start + 1 for at in times) for start in times)

    def _routes(self):
        return [*super()._routes(), ("GET", "/guilds/{server}/members/{user}", _member)]

    def _endpoint(self, answer):
        usual = super()._endpoint(answer)

        async def endpoint(raw):
            channel = int(raw.match_info.get("channel", 0))
            if channel or "server" in raw.match_info:
                self.asked.append((time.monotonic(), channel))
            if channel not in self.troubles:
                return await usual(raw)
            if self.troubles[channel] is Trouble.ANSWER_LOST:
                await usual(raw)
            else:
                await read(raw)
            return await self._troubled(channel)

        return endpoint

    async def _troubled(self, channel):
        match self.troubles[channel]:
            case Trouble.HANGING:
                await self._closing.wait()
                return ApiError(504, 0).response()
            case Trouble.FAILING:
                return ApiError(500, 0).response()
            case Trouble.REFUSING:
                return ApiError(403, 50013).response()
            case Trouble.LIMITED:
                return _limited({"retry_after": 20 * 60})
            case Trouble.ANSWER_LOST:
                self.troubles[channel] = Trouble.LIMITED
                return ApiError(502, 0).response()
            case Trouble.ALL_LIMITED:
                del self.troubles[channel]
                return _limited({"retry_after": 5, "global": True})

    def _post(self, request, channel):
        before = len(self.posts)
        message = super()._post(request, channel)
        if len(self.posts) > before:
            self.posted.append((time.monotonic(), int(channel)))
        return message


async def announce_in(url, channels):
    """Turn the daily post on from midnight, in the channel given for each server."""
    async with aclosing(Database(url)) as database, database.writing() as db:
        for server, channel in channels.items():
            await queries.save(db, Announcement(server, channel, hour=0))
            await jobs.mark(db, [Job(Work.POST, str(server), server, channel)], system_clock())


def _limited(body):
    response = respond(body, 429)
    response.headers["Via"] = "1.1 google"  # Without it, discord.py takes a 429 for a ban.
    return response


def _member(_, server, user):
    return {"user": payloads.user(int(user)), "roles": [], "flags": 0}
