"""Every command and tap passes through here. It is admitted, served, and always answered."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Concatenate, ParamSpec

import discord

from bot.chat import errors
from bot.chat.admission import PER_SECOND, FloodLimit, Lateness, Queue
from bot.chat.context import Context, typed_line, user_of
from bot.chat.earlier import EarlierMessages
from bot.chat.message import Extras, giving_back
from bot.chat.reply import Reply
from bot.chat.second_taps import RecentPosts, SecondTaps
from bot.clock import DiscordClock
from bot.errors import RESTARTING, Busy
from bot.games.services import Services
from bot.games.view import GameView
from bot.languages import Language, speaking
from bot.metrics import Metrics
from solitaire.phrases import Phrase

Arguments = ParamSpec("Arguments")

LONGEST_BACKLOG = 1_000
"""With so many requests under way, any more are turned away."""
_TOO_BUSY = Phrase("I'm too busy just now, so that wasn't done. Please try again in a moment.")


class Dispatcher:
    def __init__(
        self,
        services: Services,
        metrics: Metrics,
        discord_clock: DiscordClock,
        extras: Sequence[Callable[[Context, GameView, Extras], Awaitable[Extras]]],
    ) -> None:
        self._extras = extras
        self.services, self.discord_clock = services, discord_clock
        self.under_way = 0
        self._metrics = metrics
        self._flood = FloodLimit(services.calendar.now)
        self.keystrokes = FloodLimit(services.calendar.now)
        self._queue = Queue()
        self._posted = RecentPosts(services.calendar.now)
        self._second_taps = SecondTaps(services.calendar.now)
        self.earlier = EarlierMessages()
        self._lateness = Lateness()
        self._closing = False
        self._idle = asyncio.Event()

    async def serve(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Context, Arguments], Awaitable[None]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        self.discord_clock.note_past(interaction.created_at)
        age = self._lateness.seconds(interaction.created_at, discord.utils.utcnow())
        reply = Reply(interaction, self.earlier, age)
        user = replace(user_of(interaction), asked_at=self.services.calendar.now())
        reply.unplayed = typed_line(interaction) or ""
        arrived, result = time.monotonic(), "answered"
        self.under_way += 1
        self._idle.clear()
        languages, locale = self.services.languages, interaction.locale.value
        language = languages.if_known(user.id, locale)
        try:
            self._admit(user.id)
            async with AsyncExitStack() as place:
                free_slot = await place.enter_async_context(self._queue.place(user.id))
                language = await languages.of_player(user.id, locale)
                ctx = Context(
                    interaction,
                    self.services,
                    user,
                    reply,
                    self._posted,
                    self._second_taps,
                    place.aclose,
                    free_slot,
                    language,
                    await self._server_language(interaction),
                    self._extras,
                    arrived,
                )
                with speaking(language):
                    await handler(ctx, *args, **kwargs)
        except Exception as error:
            with speaking(language):
                result = await _answer_error(reply, error)
        finally:
            self.under_way -= 1
            if not self.under_way:
                self._idle.set()
        self._metrics.interactions.labels(result).inc()
        self._metrics.deferred.inc(reply.deferred)
        self._metrics.answer_seconds.observe(age + time.monotonic() - arrived)

    async def close(self) -> None:
        """Turn new requests away, and wait for those under way."""
        self._closing = True
        if self.under_way:
            await self._idle.wait()

    async def _server_language(self, interaction: discord.Interaction) -> Language | None:
        if (server := interaction.guild) is None:
            return None
        locale = interaction.guild_locale.value if interaction.guild_locale else None
        return await self.services.languages.of_server(server.id, locale, server.features)

    def _admit(self, player_id: int) -> None:
        if self._closing:
            raise Busy(RESTARTING)
        if not self._flood.allows(player_id):
            raise Busy(
                "That's too fast, so it wasn't done. Slow down to {most} actions a second, "
                "or type several moves in one line.",
                most=PER_SECOND,
            )
        if self.under_way > LONGEST_BACKLOG:
            raise Busy(_TOO_BUSY)


async def _answer_error(reply: Reply, error: Exception) -> str:
    result, message = errors.explain(error)
    if message:
        message = giving_back(message, reply.unplayed)
    try:
        await (reply.send(message) if message else reply.settle())
    except Exception as second:
        if second is not error:
            errors.explain(second)
    return result
