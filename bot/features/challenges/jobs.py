"""Edits challenges' cards as their standings change, and announces winners when time is up."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.chat.context import with_names
from bot.chat.jobs import Jobs
from bot.chat.message import Message
from bot.chat.pacing import ERRORS, Failure, Requests, failure_of
from bot.chat.text import Namer
from bot.chat.tries import Tries
from bot.features.challenges import cards, redraws
from bot.features.challenges.cards import Card
from bot.features.challenges.messages import announcement, card_message, mentions
from bot.features.challenges.redraws import Redraw
from bot.games.services import Services

log = logging.getLogger(__name__)

_EDITS_A_ROUND = 10
"""The daily posts take most of what Discord allows."""
_NO_MESSAGE_HISTORY = 160002
"""Discord's error code for a reply from a bot that lacks Read Message History."""
_NOBODY = discord.AllowedMentions.none()


class Redrawer:
    def __init__(self, client: discord.Client, services: Services, requests: Requests) -> None:
        self._client, self._services, self._requests = client, services, requests
        self._stopping = asyncio.Event()
        self._jobs = Jobs("An edit of a card", requests, services.calendar.now, self._stopping)

    async def start_round(self) -> None:
        """Begin the edits that are due, and wait for none of them."""
        due = await redraws.due(self._services, self._jobs.busy_channels(), _EDITS_A_ROUND)
        self._jobs.start({it.channel_id: partial(self._redraw, it) for it in due})

    async def catch_up(self) -> None:
        """Begin the edits that are due, and wait for them."""
        await self.start_round()
        await self._jobs.finish()

    async def aclose(self) -> None:
        """An edit that is cut short is made again later."""
        self._stopping.set()
        await self._jobs.finish(seconds=0)

    async def _redraw(self, due: Redraw) -> None:
        async with self._jobs.in_turn():
            if (redraw := await redraws.claim(self._services, due)) is None:
                return
            card = await cards.card(self._services, redraw.card_id)
        try:
            await self._edit(redraw, redraw.message_id, partial(card_message, card), mentions(card))
            if redraw.reply_id:  # It may name someone who has since deleted their data.
                with suppress(discord.NotFound):
                    await self._edit(redraw, redraw.reply_id, partial(announcement, card), _NOBODY)
            elif await redraws.claim_announcement(self._services, card):
                await self._announce(redraw, card)
        except discord.NotFound:
            await redraws.note_gone(self._services, redraw)
        except discord.RateLimited as error:
            await redraws.postpone(self._services, redraw, error.retry_after)
            raise
        except discord.HTTPException as error:
            if failure_of(error) is not Failure.REFUSED:
                raise
            log.info("The card in channel %d may not be edited: %s", redraw.channel_id, error)
            await redraws.note_refused(self._services, redraw)
        else:
            await redraws.note_redrawn(self._services, redraw, card)

    async def _edit(
        self,
        redraw: Redraw,
        message_id: int,
        write: Callable[[Namer], Message],
        mentioned: discord.AllowedMentions,
    ) -> None:
        channel = self._client.get_partial_messageable(redraw.channel_id)
        edit = partial(channel.get_partial_message(message_id).edit, allowed_mentions=mentioned)
        await with_names(lambda name: self._requests.make(partial(edit, **write(name).to_edit())))

    async def _announce(self, redraw: Redraw, card: Card) -> None:
        """Post the winner once at most: try again only if nothing can have been posted."""
        tries = Tries()
        try:
            with tries.counting():
                reply = await with_names(lambda name: self._reply(redraw, announcement(card, name)))
        except ERRORS as error:
            if tries.failure_of(error) is Failure.POSTPONED:
                await redraws.note_unannounced(self._services, card)
                raise
            log.info("A winner may not be announced in channel %d: %r", redraw.channel_id, error)
        else:
            await redraws.note_announced(self._services, card, reply.id)

    async def _reply(self, redraw: Redraw, message: Message) -> discord.Message:
        channel = self._client.get_partial_messageable(redraw.channel_id)
        parts: dict[str, Any] = message.to_send() | {
            "allowed_mentions": _NOBODY,
            "nonce": redraw.card_id,
        }
        card = channel.get_partial_message(redraw.message_id)
        try:
            return await self._requests.make(lambda: card.reply(**parts))
        except discord.HTTPException as error:
            if error.code != _NO_MESSAGE_HISTORY:
                raise
        return await self._requests.make(lambda: channel.send(**parts))
