"""Edits challenges' cards as their standings change, and when they close."""

import asyncio
import logging

import discord

from bot.chat.call import with_names
from bot.chat.pacing import ERRORS, Failure, Requests, failure_of
from bot.chat.screens.challenges import card_message
from bot.chat.text import Namer
from bot.play import challenge_cards
from bot.play.challenge_cards import Card, Redraw
from bot.play.house import House

log = logging.getLogger(__name__)

_EDITS_A_ROUND = 10
"""The daily posts take most of what Discord allows."""


class Redrawer:
    """Each channel has a task of its own, so that a slow one holds up no other."""

    def __init__(self, client: discord.Client, house: House, requests: Requests) -> None:
        self._client, self._house, self._requests = client, house, requests
        self._tasks: dict[int, asyncio.Task[None]] = {}

    async def start_round(self) -> None:
        """Begin the edits that are due, and wait for none of them."""
        for redraw in await challenge_cards.claim_redraws(
            self._house, list(self._tasks), _EDITS_A_ROUND
        ):
            self._tasks[redraw.channel_id] = asyncio.create_task(self._run(redraw))

    async def catch_up(self) -> None:
        """A round, and the wait for it."""
        await self.start_round()
        await asyncio.gather(*self._tasks.values())

    async def aclose(self) -> None:
        """An edit that is cut short is made again later."""
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, redraw: Redraw) -> None:
        try:
            await self._redraw(redraw)
        except ERRORS as error:
            log.warning("A card in channel %d will be tried again: %r", redraw.channel_id, error)
        except Exception:
            log.exception("A card in channel %d could not be redrawn.", redraw.channel_id)
        finally:
            del self._tasks[redraw.channel_id]

    async def _redraw(self, redraw: Redraw) -> None:
        card = await challenge_cards.card(self._house, redraw.card_id)
        try:
            await self._edit(redraw, card)
        except discord.NotFound:
            await challenge_cards.note_gone(self._house, redraw)
            return
        except discord.RateLimited as error:
            await challenge_cards.postpone(self._house, redraw, error.retry_after)
            raise
        except discord.HTTPException as error:
            if failure_of(error) is not Failure.REFUSED:
                raise
            # Asking again would count towards a ban. A tap still redraws it.
            log.info("The card in channel %d may not be edited: %s", redraw.channel_id, error)
        await challenge_cards.note_redrawn(self._house, redraw, card)

    async def _edit(self, redraw: Redraw, card: Card) -> None:
        channel = self._client.get_partial_messageable(redraw.channel_id)
        message = channel.get_partial_message(redraw.message_id)

        async def edit(name: Namer) -> None:
            await self._requests.make(lambda: message.edit(**card_message(card, name).to_edit()))

        await with_names(edit)
