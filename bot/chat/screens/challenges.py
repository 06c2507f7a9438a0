"""`/challenge`, and the buttons on its card."""

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum

import discord

from bot.chat.call import Call, with_names
from bot.chat.challenges import posting
from bot.chat.challenges.words import CARD_ROWS, card_text, own_standings
from bot.chat.control import control
from bot.chat.message import Button, Message, Style
from bot.chat.pacing import ERRORS, Failure
from bot.chat.table.showing import open_table
from bot.chat.text import Namer
from bot.chat.tries import Tries
from bot.kinds import Kind
from bot.play import challenge_cards, challenges
from bot.play.challenge_cards import Card
from bot.store.errors import Unavailable
from solitaire.errors import Refusal

_SEARCHING = "🔎 Finding cards that can be won. Your table follows in a few seconds."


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
    async def redraw(note: str = "") -> None:
        # After a redraw the table is a follow-up, which the channel's permissions bind.
        if call.may_attach:
            await _redraw(call, challenge_id, note)

    async with call.searching_for_game():
        try:
            if await challenges.needs_search(call.house, call.visitor, challenge_id):
                await redraw(_SEARCHING)
            table = await challenges.accept(call.house, call.visitor, challenge_id)
        finally:
            await redraw()
        await open_table(call, table)


@control("results:{challenge_id}")
async def results(call: Call, challenge_id: str) -> None:
    """Someone too far down to be on the card is told their place in private."""
    card, asker = await _redraw(call, challenge_id), call.visitor.id
    if any(it.player.id == asker for it in card.standings[CARD_ROWS:]):
        await with_names(lambda name: call.reply.send(Message(own_standings(card, asker, name))))


@control("rematch:{challenge_id}")
async def rematch(call: Call, challenge_id: str) -> None:
    if call.on_public_message:
        await _redraw(call, challenge_id)
    posting.check_can_be_public(call)
    made = await challenges.rematch(call.house, call.visitor, challenge_id)
    if made.new:
        await _post(call, made.id)
        return
    card = await challenge_cards.card(call.house, made.id)
    await with_names(lambda name: call.reply.send(_already_made(card, name)))


def card_message(card: Card, name: Namer, note: str = "", *, pinging: bool = False) -> Message:
    """`Rematch` never takes the place of `Accept`, where a late second tap would land on it."""
    buttons = [
        Button("My game", accept.id(card.id))
        if card.closed
        else Button("Accept", accept.id(card.id), Style.primary),
        Button("Results", results.id(card.id)),
    ]
    if card.closed and not card.abandoned:
        buttons.append(Button("Rematch", rematch.id(card.id), Style.primary))
    return Message(f"{card_text(card, name, pinging=pinging)}\n{note}".rstrip(), [buttons])


def _already_made(card: Card, name: Namer) -> Message:
    copy = card_message(card, name)
    return replace(copy, text=f"The rematch is already in this chat.\n{copy.text}")


async def _post(call: Call, challenge_id: str) -> None:
    tries = Tries()
    try:
        card = await challenge_cards.card(call.house, challenge_id)
        pinged_id = card.rival.id if card.rival else None
        await call.reply.make_way_for_public()
        with tries.counting():
            message_id = await with_names(
                lambda name: posting.post(call, card_message(card, name, pinging=True), pinged_id)
            )
    except Exception as error:
        may_have_appeared = isinstance(error, ERRORS) and tries.failure_of(error) is Failure.UNSURE
        if not may_have_appeared:
            await challenges.withdraw(call.house, challenge_id)
        raise
    if call.server:
        # The challenge stands and taps redraw its card, so nobody must be told it wasn't saved.
        with suppress(Unavailable):
            await challenge_cards.keep_up_to_date(call.house, challenge_id, message_id)


async def _redraw(call: Call, challenge_id: str, note: str = "") -> Card:
    card = await challenge_cards.card(call.house, challenge_id)
    await with_names(lambda name: call.reply.edit(card_message(card, name, note)))
    return card
