"""Posts a challenge's card, and redraws it in answer to a tap."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

import discord

from bot.chat.context import ONLY_PRIVATE, Context, with_names
from bot.chat.edits import edit_until_newest
from bot.chat.failures import ERRORS, Failure, failure_of
from bot.chat.message import Message, controls_of
from bot.chat.tries import Tries
from bot.features.challenges import cards, service
from bot.features.challenges.cards import Card
from bot.features.challenges.messages import RESULTS, card_message
from bot.store.errors import Unavailable
from solitaire.errors import Refusal

_LATEST_ARRIVAL = timedelta(seconds=30)
"""How long an edit that got no answer is given to arrive, before the bot makes its own."""


async def post(ctx: Context, challenge_id: str, *, new: bool = True) -> None:
    """Post a challenge's card. If that certainly fails, a `new` challenge is withdrawn."""
    tries = Tries()
    try:
        card = await cards.card(ctx.services, challenge_id)
        await ctx.reply.make_way_for_public()  # First, so that only the card's tries are counted.
        with tries.counting():
            sent = await with_names(lambda name: ctx.reply.send(card_message(card, name)))
        if not sent.public:
            await ctx.reply.delete_earlier(sent.message_id)
            raise Refusal(ONLY_PRIVATE)
    except Exception as error:
        may_have_appeared = isinstance(error, ERRORS) and tries.failure_of(error) is Failure.UNSURE
        if new and not may_have_appeared:
            await service.withdraw(ctx.services, challenge_id)
        raise
    # The challenge stands and a tap makes up for this, so nobody must be told it wasn't saved.
    with suppress(Unavailable):
        await cards.note_posted(ctx.services, card.id, sent.message_id if ctx.server else None)
        if newer := await cards.newer_than(ctx.services, card):
            await _draw(ctx, newer, partial(ctx.reply.edit_earlier, sent.message_id))


async def tapped(ctx: Context, challenge_id: str) -> Card:
    """Return the challenge's card. A tap shows that it was posted, if the bot never heard so."""
    card = await cards.card(ctx.services, challenge_id)
    if card.posted or (message := _tapped_card(ctx, card)) is None:
        return card
    await cards.note_posted(ctx.services, card.id, message.id if ctx.server else None)
    await cards.outdate(ctx.services, card.id)
    return await cards.card(ctx.services, card.id)


def only_taps_redraw(ctx: Context, card: Card) -> bool:
    """Say whether the tapped message is a public card that the bot can't edit by itself."""
    if (message := _tapped_card(ctx, card)) is None:
        return False
    may_edit = message.id == card.message_id and ctx.interaction.app_permissions.view_channel
    return card.edits_failing or not may_edit


async def redraw(ctx: Context, challenge_id: str) -> None:
    """Answer a tap by bringing its card up to date."""
    await _draw(ctx, await cards.card(ctx.services, challenge_id), ctx.reply.edit)


def _tapped_card(ctx: Context, card: Card) -> discord.Message | None:
    """Return the tapped message if it is the public card, and not a table or a shared result."""
    message = ctx.interaction.message
    is_card = any(it.custom_id == RESULTS(card.id) for row in controls_of(message) for it in row)
    return message if is_card and ctx.on_public_message else None


async def _draw(ctx: Context, card: Card, edit: Callable[[Message], Awaitable[object]]) -> None:
    """Edit a card, and again if it changed meanwhile, as when a player deleted their data."""

    async def show(card: Card) -> None:
        await with_names(lambda name: edit(card_message(card, name)))

    try:
        await edit_until_newest(card, show, partial(cards.newer_than, ctx.services))
    except ERRORS as error:
        if failure_of(error) is Failure.UNSURE:
            await cards.outdate(ctx.services, card.id, _LATEST_ARRIVAL)
        raise
