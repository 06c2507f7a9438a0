"""Decides which challenges' messages the bot should edit, and whose winners it should announce."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from bot import clock
from bot.features.challenges import queries
from bot.features.challenges.cards import Card, newer_than, outdate
from bot.games.services import Services

_RETRY_AFTER = timedelta(minutes=2)
_NEWS_FOR = timedelta(days=1)
"""So long after closing, as when the bot has been off, a winner is no longer announced."""


class Redraw(NamedTuple):
    """A card that the bot is to edit."""

    card_id: str
    channel_id: int
    message_id: int
    due_at: datetime
    """Once it is claimed, this is when any process may try again."""
    refusals: int
    reply_id: int | None


async def due(services: Services, but_channels: Collection[int], most: int) -> list[Redraw]:
    """Return cards that are out of date, each in a channel of its own."""
    async with services.database.reading() as db:
        cards = await queries.cards_due(db, services.calendar.now(), but_channels, most)
    return [
        Redraw(it.id, it.channel_id, it.message_id, it.redraw_at, it.refusals, it.reply_id)
        for it in cards
        if it.channel_id and it.message_id and it.redraw_at
    ]


async def claim(services: Services, redraw: Redraw) -> Redraw | None:
    """Take on a card that is due. Only the first process to ask gets it."""
    until = services.calendar.now() + _RETRY_AFTER
    async with services.database.writing() as db:
        claimed = await queries.move_redraw(db, redraw.card_id, redraw.due_at, until)
    return redraw._replace(due_at=until) if claimed else None


async def note_redrawn(services: Services, redraw: Redraw, drawn: Card) -> None:
    """A card that has changed since it was claimed stays due."""
    next_time = None if drawn.closed else drawn.closes_at
    async with services.database.writing() as db:
        undisturbed = await queries.move_redraw(db, redraw.card_id, redraw.due_at, next_time)
        if redraw.refusals:
            await queries.change(db, redraw.card_id, refusals=0)
    if not undisturbed and await newer_than(services, drawn):
        await outdate(services, drawn.id)  # Another process's edit may have overtaken this one.


async def note_refused(services: Services, redraw: Redraw) -> None:
    refusals = redraw.refusals + 1
    later = services.calendar.now() + clock.wait_after_refusals(refusals)
    async with services.database.writing() as db:
        await queries.move_redraw(db, redraw.card_id, redraw.due_at, later)
        await queries.change(db, redraw.card_id, refusals=refusals)


async def postpone(services: Services, redraw: Redraw, seconds: float) -> None:
    later = services.calendar.now() + timedelta(seconds=seconds)
    async with services.database.writing() as db:
        await queries.move_redraw(db, redraw.card_id, redraw.due_at, later)


async def note_gone(services: Services, redraw: Redraw) -> None:
    async with services.database.writing() as db:
        await queries.set_card(db, redraw.card_id, None)


async def claim_announcement(services: Services, card: Card) -> bool:
    """Say whether to announce this card's winner now. Only the first process to ask is told to."""
    if not card.winners or card.as_of > card.closes_at + _NEWS_FOR:
        return False
    async with services.database.writing() as db:
        return await queries.claim_announcement(db, card.id)


async def note_unannounced(services: Services, card: Card) -> None:
    """Give back the claim to an announcement that certainly wasn't posted."""
    async with services.database.writing() as db:
        await queries.change(db, card.id, to_announce=True)


async def note_announced(services: Services, card: Card, reply_id: int) -> None:
    async with services.database.writing() as db:
        await queries.change(db, card.id, reply_id=reply_id)
    if await newer_than(services, card):  # The winner may have deleted their data meanwhile.
        await outdate(services, card.id)
