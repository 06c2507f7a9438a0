"""The scheduler's jobs for a challenge: editing its card, and announcing its winner."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

import discord

from bot.chat.client import Client
from bot.chat.context import with_names
from bot.chat.failures import ERRORS, Code, Failure
from bot.chat.message import Message
from bot.chat.scheduler import Handler
from bot.chat.text import Namer
from bot.chat.tries import Tries
from bot.features.challenges import cards, queries
from bot.features.challenges.cards import Card
from bot.features.challenges.messages import announcement, card_message
from bot.store.records.jobs import Job, Work

log = logging.getLogger(__name__)

_NEWS_FOR = timedelta(days=1)
"""So long after closing, as when the bot has been off, a winner is no longer announced."""


async def edit_card(client: Client, job: Job) -> datetime | None:
    """Bring a card up to date, and the reply that names its winner. It is due again at closing."""
    card = await cards.card(client.services, job.key)
    channel = client.get_partial_messageable(job.channel_id)

    async def edit(message_id: int, write: Callable[[Card, Namer], Message]) -> None:
        request = channel.get_partial_message(message_id).edit
        await with_names(
            lambda name: client.requests.make(partial(request, **write(card, name).to_edit()))
        )

    if card.reply_id:
        with suppress(discord.NotFound):
            await edit(card.reply_id, announcement)
    if card.message_id:
        await edit(card.message_id, card_message)
    return None if card.closed else card.closes_at


async def announce_winner(client: Client, job: Job) -> datetime | None:
    """Name the winner once at most, so try again only if nothing can have been posted."""
    services, tries = client.services, Tries()
    card = await cards.card(services, job.key)
    if not card.closed:
        return card.closes_at
    if not card.winners or card.as_of > card.closes_at + _NEWS_FOR:
        return None
    async with services.database.writing() as db:
        if not await queries.claim_announcement(db, card.id):
            return None
    try:
        with tries.counting():
            reply = await with_names(partial(_reply, client, job, card))
    except ERRORS as error:
        if tries.failure_of(error) is Failure.POSTPONED:
            async with services.database.writing() as db:
                await queries.change(db, card.id, to_announce=True)
            raise
        log.info("A winner may not have been announced in channel %d: %r", job.channel_id, error)
        return None
    async with services.database.writing() as db:
        await queries.change(db, card.id, reply_id=reply.id)
    if await cards.newer_than(services, card):  # The winner may have deleted their data meanwhile.
        await cards.outdate(services, card.id)
    return None


async def _reply(client: Client, job: Job, card: Card, name: Namer) -> discord.Message:
    channel = client.get_partial_messageable(job.channel_id)
    send = partial(channel.send, **announcement(card, name).to_send(), nonce=card.id)
    to_card = discord.MessageReference(message_id=card.message_id or 0, channel_id=channel.id)
    try:
        return await client.requests.make(partial(send, reference=to_card))
    except discord.HTTPException as error:
        if error.code != Code.NO_MESSAGE_HISTORY:
            raise
    return await client.requests.make(send)


HANDLERS = [Handler(Work.CARD_EDIT, edit_card), Handler(Work.WINNER, announce_winner)]
