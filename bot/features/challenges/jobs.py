"""Edits challenges' cards as their standings change, and when they close."""

import asyncio
import logging
from functools import partial

import discord

from bot.chat.context import with_names
from bot.chat.jobs import Jobs
from bot.chat.pacing import Failure, Requests, failure_of
from bot.chat.text import Namer
from bot.features.challenges.messages import card_message, mentions
from bot.features.challenges.service import cards
from bot.features.challenges.service.cards import Card, Redraw
from bot.games.services import Services

log = logging.getLogger(__name__)

_EDITS_A_ROUND = 10
"""The daily posts take most of what Discord allows."""


class Redrawer:
    def __init__(self, client: discord.Client, services: Services, requests: Requests) -> None:
        self._client, self._services, self._requests = client, services, requests
        self._stopping = asyncio.Event()
        self._jobs = Jobs("An edit of a card", requests, services.calendar.now, self._stopping)

    async def start_round(self) -> None:
        """Begin the edits that are due, and wait for none of them."""
        due = await cards.due(self._services, self._jobs.busy_channels(), _EDITS_A_ROUND)
        self._jobs.start({it.channel_id: partial(self._redraw, it) for it in due})

    async def catch_up(self) -> None:
        """A round, and the wait for it."""
        await self.start_round()
        await self._jobs.finish()

    async def aclose(self) -> None:
        """An edit that is cut short is made again later."""
        self._stopping.set()
        await self._jobs.finish(seconds=0)

    async def _redraw(self, due: Redraw) -> None:
        async with self._jobs.in_turn():
            if (redraw := await cards.claim(self._services, due)) is None:
                return
            card = await cards.card(self._services, redraw.card_id)
        try:
            await self._edit(redraw, card)
        except discord.NotFound:
            await cards.note_gone(self._services, redraw)
        except discord.RateLimited as error:
            await cards.postpone(self._services, redraw, error.retry_after)
            raise
        except discord.HTTPException as error:
            if failure_of(error) is not Failure.REFUSED:
                raise
            log.info("The card in channel %d may not be edited: %s", redraw.channel_id, error)
            await cards.note_refused(self._services, redraw)
        else:
            await cards.note_redrawn(self._services, redraw, card)

    async def _edit(self, redraw: Redraw, card: Card) -> None:
        channel = self._client.get_partial_messageable(redraw.channel_id)
        message = channel.get_partial_message(redraw.message_id)

        async def edit(name: Namer) -> None:
            changes = card_message(card, name).to_edit()
            await self._requests.make(
                lambda: message.edit(**changes, allowed_mentions=mentions(card))
            )

        await with_names(edit)
