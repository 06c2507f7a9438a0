"""Edits challenges' cards as their standings change, and when they close."""

import asyncio
import logging
from functools import partial

import discord

from bot.chat.call import with_names
from bot.chat.challenges.posting import mentions
from bot.chat.jobs import Jobs
from bot.chat.pacing import Failure, Requests, failure_of
from bot.chat.screens.challenges import card_message
from bot.chat.text import Namer
from bot.play import challenge_cards
from bot.play.challenge_cards import Card, Redraw
from bot.play.house import House

log = logging.getLogger(__name__)

_EDITS_A_ROUND = 10
"""The daily posts take most of what Discord allows."""


class Redrawer:
    def __init__(self, client: discord.Client, house: House, requests: Requests) -> None:
        self._client, self._house, self._requests = client, house, requests
        self._stopping = asyncio.Event()
        self._jobs = Jobs("An edit of a card", requests, house.calendar.now, self._stopping)

    async def start_round(self) -> None:
        """Begin the edits that are due, and wait for none of them."""
        due = await challenge_cards.due(self._house, self._jobs.busy_channels(), _EDITS_A_ROUND)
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
            if (redraw := await challenge_cards.claim(self._house, due)) is None:
                return
            card = await challenge_cards.card(self._house, redraw.card_id)
        try:
            await self._edit(redraw, card)
        except discord.NotFound:
            await challenge_cards.note_gone(self._house, redraw)
        except discord.RateLimited as error:
            await challenge_cards.postpone(self._house, redraw, error.retry_after)
            raise
        except discord.HTTPException as error:
            if failure_of(error) is not Failure.REFUSED:
                raise
            log.info("The card in channel %d may not be edited: %s", redraw.channel_id, error)
            await challenge_cards.note_refused(self._house, redraw)
        else:
            await challenge_cards.note_redrawn(self._house, redraw, card)

    async def _edit(self, redraw: Redraw, card: Card) -> None:
        channel = self._client.get_partial_messageable(redraw.channel_id)
        message = channel.get_partial_message(redraw.message_id)

        async def edit(name: Namer) -> None:
            changes = card_message(card, name).to_edit()
            await self._requests.make(
                lambda: message.edit(**changes, allowed_mentions=mentions(card))
            )

        await with_names(edit)
