"""Every command and tap passes through here: it is admitted, served, and answered come what may."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Concatenate, ParamSpec

import discord

from bot.busy import RESTARTING, Busy
from bot.chat import mishaps
from bot.chat.admission import PER_SECOND, FloodLimit, Queue
from bot.chat.call import Call, typed_line, visitor_of
from bot.chat.lateness import Lateness
from bot.chat.message import giving_back
from bot.chat.posted import Posted
from bot.chat.reply import Reply
from bot.metrics import Metrics
from bot.play.calendar import DiscordClock
from bot.play.house import House

Arguments = ParamSpec("Arguments")

_LONGEST_BACKLOG = 1_000


class Desk:
    def __init__(self, house: House, metrics: Metrics, discord_clock: DiscordClock) -> None:
        self.house, self.discord_clock = house, discord_clock
        self.under_way = 0
        self._metrics = metrics
        self._flood = FloodLimit(house.calendar.now)
        self._queue = Queue()
        self._posted = Posted(house.calendar.now)
        self._lateness = Lateness()
        self._closing = False
        self._idle = asyncio.Event()

    async def serve(
        self,
        interaction: discord.Interaction,
        screen: Callable[Concatenate[Call, Arguments], Awaitable[None]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        self.discord_clock.note_past(interaction.created_at)
        age = self._lateness.seconds(interaction.created_at, discord.utils.utcnow())
        reply = Reply(interaction, age)
        visitor = replace(visitor_of(interaction), asked_at=self.house.calendar.now())
        reply.unplayed = typed_line(interaction) or ""
        arrived, began = time.monotonic(), time.perf_counter() - age
        result = "answered"
        self.under_way += 1
        self._idle.clear()
        try:
            self._admit(visitor.id)
            async with AsyncExitStack() as seat:
                await seat.enter_async_context(self._queue.turn(visitor.id))
                call = Call(
                    interaction,
                    self.house,
                    visitor,
                    reply,
                    self._posted,
                    seat.aclose,
                    arrived,
                )
                await screen(call, *args, **kwargs)
        except Exception as error:
            result = await _explain(reply, error)
        finally:
            self.under_way -= 1
            if not self.under_way:
                self._idle.set()
        self._metrics.interactions.labels(result).inc()
        self._metrics.deferred.inc(reply.deferred)
        self._metrics.answer_seconds.observe(time.perf_counter() - began)

    async def close(self) -> None:
        """Turn new requests away, and wait for those under way."""
        self._closing = True
        if self.under_way:
            await self._idle.wait()

    def _admit(self, player_id: int) -> None:
        if self._closing:
            raise Busy(RESTARTING)
        if not self._flood.allows(player_id):
            raise Busy(
                f"That's too fast, so it wasn't done. Slow down to {PER_SECOND} actions a second, "
                "or type several moves in one line."
            )
        if self.under_way > _LONGEST_BACKLOG:
            raise Busy("I'm too busy just now, so that wasn't done. Please try again in a moment.")


async def _explain(reply: Reply, error: Exception) -> str:
    result, message = mishaps.judge(error)
    if message:
        message = giving_back(message, reply.unplayed)
    try:
        await (reply.send(message) if message else reply.settle())
    except Exception as second:
        if second is not error:
            mishaps.judge(second)
    return result
