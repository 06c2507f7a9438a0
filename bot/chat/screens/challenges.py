"""`/challenge`, and the buttons on its card."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from enum import StrEnum
from functools import partial

import discord

from bot.chat.call import Call, with_names
from bot.chat.challenges import posting
from bot.chat.challenges.words import CARD_ROWS, card_text, own_standings
from bot.chat.control import control
from bot.chat.message import Button, Message, Style
from bot.chat.pacing import ERRORS, Failure, failure_of
from bot.chat.table.showing import open_table
from bot.chat.text import Namer
from bot.chat.tries import Tries
from bot.kinds import Kind
from bot.play import challenge_cards, challenges
from bot.play.challenge_cards import Card
from bot.store.errors import Unavailable
from solitaire.errors import Refusal

_SEARCHING = "🔎 Finding cards that can be won. Your table follows in a few seconds."
_LATEST_ARRIVAL = timedelta(seconds=30)
"""How long an edit that got no answer is given to arrive, before the bot makes its own."""

_Edit = Callable[[Message, discord.AllowedMentions], Awaitable[object]]


class Game(StrEnum):
    PUZZLE = "puzzle"
    DEAL = "deal"


_KINDS = {Game.PUZZLE: Kind.CHALLENGE_PUZZLE, Game.DEAL: Kind.CHALLENGE}


async def challenge(call: Call, rival: discord.User | None, game: Game) -> None:
    if rival and rival.bot:
        raise Refusal("Bots don't play. Name a friend, or nobody to let anyone accept.")
    posting.check_can_be_public(call)
    rival_id = rival.id if rival else None
    await _post(call, await challenges.make(call.house, call.visitor, _KINDS[game], rival_id))


@control("accept:{challenge_id}")
async def accept(call: Call, challenge_id: str) -> None:
    """The table is the tap's own answer where it can be, since a channel limits follow-ups."""
    card = await _tapped(call, challenge_id)
    # After a redraw the table is a follow-up, which the channel's permissions bind.
    redrawing = _only_taps_redraw(call, card) and call.may_attach
    async with call.searching_for_game():
        try:
            if await challenges.needs_search(call.house, call.visitor, challenge_id):
                if redrawing:
                    await _redraw(call, challenge_id, _SEARCHING)
                elif call.may_attach:
                    call.reply.think()
            table = await challenges.accept(call.house, call.visitor, challenge_id)
        finally:
            if redrawing:
                await _redraw(call, challenge_id)
        await open_table(call, table)


@control("results:{challenge_id}")
async def results(call: Call, challenge_id: str) -> None:
    """Someone too far down to be on the card is told their place in private."""
    card, asker = await _tapped(call, challenge_id), call.visitor.id
    unlisted = any(it.player.id == asker for it in card.standings[CARD_ROWS:])
    if not unlisted or _only_taps_redraw(call, card):
        await _redraw(call, challenge_id)
    if unlisted:
        await with_names(lambda name: call.reply.send(Message(own_standings(card, asker, name))))


@control("rematch:{challenge_id}")
async def rematch(call: Call, challenge_id: str) -> None:
    if _only_taps_redraw(call, await _tapped(call, challenge_id)):
        await _redraw(call, challenge_id)
    posting.check_can_be_public(call)
    made = await challenges.rematch(call.house, call.visitor, challenge_id)
    if made.to_post:
        await _post(call, made.id, new=made.new)
        return
    card = await challenge_cards.card(call.house, made.id)
    await with_names(lambda name: call.reply.send(_already_made(card, name)))


def card_message(card: Card, name: Namer, note: str = "") -> Message:
    """`Rematch` never takes the place of `Accept`, where a late second tap would land on it."""
    buttons = [
        Button("My game", accept.id(card.id))
        if card.closed
        else Button("Accept", accept.id(card.id), Style.primary),
        Button("Results", results.id(card.id)),
    ]
    if card.closed and not card.abandoned:
        buttons.append(Button("Rematch", rematch.id(card.id), Style.primary))
    return Message(f"{card_text(card, name)}\n{note}".rstrip(), [buttons])


def _already_made(card: Card, name: Namer) -> Message:
    copy = card_message(card, name)
    where = (
        "The rematch is already in this chat."
        if card.posted
        else "The rematch is on its way. If it doesn't appear, tap Rematch again in ten seconds."
    )
    return replace(copy, text=f"{where}\n{copy.text}")


async def _post(call: Call, challenge_id: str, *, new: bool = True) -> None:
    tries = Tries()
    try:
        card = await challenge_cards.card(call.house, challenge_id)
        await call.reply.make_way_for_public()
        with tries.counting():
            posted = await with_names(
                lambda name: posting.post(call, card_message(card, name), posting.mentions(card))
            )
    except Exception as error:
        may_have_appeared = isinstance(error, ERRORS) and tries.failure_of(error) is Failure.UNSURE
        if new and not may_have_appeared:
            await challenges.withdraw(call.house, challenge_id)
        raise
    # The challenge stands and a tap makes up for this, so nobody must be told it wasn't saved.
    with suppress(Unavailable):
        await _note_posted(call, challenge_id, posted.id)
        await _keep_current(call, card, posted.id, partial(posting.correct, posted))


async def _tapped(call: Call, challenge_id: str) -> Card:
    """Return the challenge's card. A tap shows that it was posted, if the bot never heard so."""
    card, message = await challenge_cards.card(call.house, challenge_id), call.interaction.message
    if card.posted or message is None or not call.on_public_message:
        return card
    await _note_posted(call, challenge_id, message.id)
    await challenge_cards.outdate(call.house, challenge_id)
    return await challenge_cards.card(call.house, challenge_id)


async def _note_posted(call: Call, challenge_id: str, message_id: int) -> None:
    await challenge_cards.note_posted(call.house, challenge_id, message_id if call.server else None)


def _only_taps_redraw(call: Call, card: Card) -> bool:
    """Say whether the tapped message is a public card that the bot can't edit by itself."""
    message = call.interaction.message
    return bool(message and call.on_public_message and not _bot_redraws(call, card, message.id))


def _bot_redraws(call: Call, card: Card, message_id: int) -> bool:
    return card.kept_message_id == message_id and call.interaction.app_permissions.view_channel


async def _redraw(call: Call, challenge_id: str, note: str = "") -> None:
    """Answer a tap by bringing its card up to date."""
    card, message = await challenge_cards.card(call.house, challenge_id), call.interaction.message
    assert message
    await _draw(call, card, call.reply.edit, note)
    with suppress(Unavailable):
        await _keep_current(call, card, message.id, call.reply.edit, note)


async def _keep_current(
    call: Call, drawn: Card, message_id: int, edit: _Edit, note: str = ""
) -> None:
    """Make up for what changed while a card was on its way, such as a player's deletion."""
    while newer := await challenge_cards.newer_than(call.house, drawn):
        if _bot_redraws(call, newer, message_id):
            await challenge_cards.outdate(call.house, newer.id)
            return
        await _draw(call, newer, edit, note)
        drawn = newer


async def _draw(call: Call, card: Card, edit: _Edit, note: str) -> None:
    try:
        await with_names(lambda name: edit(card_message(card, name, note), posting.mentions(card)))
    except ERRORS as error:
        if failure_of(error) is Failure.UNSURE:
            await challenge_cards.outdate(call.house, card.id, _LATEST_ARRIVAL)
        raise
