"""`/challenge`, and the buttons on its card."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from enum import StrEnum
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.chat import ids
from bot.chat.context import ONLY_PRIVATE, Context, with_names
from bot.chat.message import Button, Extras, Message
from bot.chat.pacing import ERRORS, Failure, failure_of
from bot.chat.reply import PATIENCE_SECONDS
from bot.chat.router import Routes, choices
from bot.chat.tries import Tries
from bot.features.challenges import cards, matches, service
from bot.features.challenges.cards import Card
from bot.features.challenges.messages import (
    ACCEPT,
    CANCEL,
    CARD_ROWS,
    DECLINE,
    END_NOW,
    REMATCH,
    RESULTS,
    already_made,
    card_message,
    mentions,
    missed,
    own_row,
    rematch_button,
    table_standings,
)
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.kinds import Kind
from bot.languages import button_label
from bot.store.errors import Unavailable
from bot.table.showing import open_table
from solitaire.errors import Refusal
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty

_LATEST_ARRIVAL = timedelta(seconds=30)
"""How long an edit that got no answer is given to arrive, before the bot makes its own."""

_Edit = Callable[[Message, discord.AllowedMentions], Awaitable[object]]

routes = Routes()


class Game(StrEnum):
    PUZZLE = "puzzle"
    DEAL = "deal"


class Closes(StrEnum):
    MINUTES = "5 minutes"
    HOUR = "1 hour"
    DAYS = "2 days"
    WEEK = "1 week"


_KINDS = {Game.PUZZLE: Kind.CHALLENGE_PUZZLE, Game.DEAL: Kind.CHALLENGE}
_MINUTES = {
    Closes.MINUTES: 5,
    Closes.HOUR: 60,
    Closes.DAYS: service.USUAL_MINUTES,
    Closes.WEEK: 7 * 24 * 60,
}


@routes.command("challenge", "Challenge a friend, or everyone here, to the same cards")
@app_commands.describe(
    player="Whom to challenge. Leave it out to let anyone accept",
    game="A three-minute puzzle, or a whole deal",
    difficulty="How hard the cards are. Easy unless you say",
    closes="How long it stays open. 2 days unless you say",
)
@app_commands.choices(game=choices(Game), difficulty=choices(Difficulty), closes=choices(Closes))
async def challenge(
    ctx: Context,
    player: discord.User | None = None,
    game: str = Game.PUZZLE.value,
    difficulty: str = Difficulty.EASY.value,
    closes: str = Closes.DAYS.value,
) -> None:
    if player and player.bot:
        raise Refusal(Phrase("Bots don't play. Name a friend, or nobody to let anyone accept."))
    ctx.check_can_be_public()
    kind, rival_id = _KINDS[Game(game)], player.id if player else None
    level, minutes = Difficulty(difficulty), _MINUTES[Closes(closes)]
    made = await service.make(
        ctx.services, ctx.user, kind, rival_id, level, minutes, language=ctx.public_language
    )
    await _post(ctx, made)


@routes.tap(ACCEPT)
async def accept(ctx: Context, challenge_id: str) -> None:
    """The table is the tap's own answer where it can be, since a channel limits follow-ups."""
    card = await _tapped(ctx, challenge_id)
    late = not (card.named or card.standing_of(ctx.user.id))
    if late and (onward := await _next_round_button(ctx, card)):
        if _only_taps_redraw(ctx, card):
            await _redraw(ctx, challenge_id)
        await ctx.reply.send(missed(onward))
        return
    # After a redraw the table is a follow-up, which the channel's permissions bind.
    redrawing = _only_taps_redraw(ctx, card) and ctx.may_attach
    try:
        table = await service.accept(ctx.services, ctx.user, challenge_id)
    finally:
        if redrawing:
            await _redraw(ctx, challenge_id)
    await open_table(ctx, table)


@routes.tap(RESULTS)
async def results(ctx: Context, challenge_id: str) -> None:
    """Someone too far down to be on the card is told their place in private."""
    card = await _tapped(ctx, challenge_id)
    own = card.standing_of(ctx.user.id)
    unlisted = own in card.standings[CARD_ROWS:]
    if not unlisted or _only_taps_redraw(ctx, card):
        await _redraw(ctx, challenge_id)
    if own and unlisted:
        await with_names(lambda name: ctx.reply.send(own_row(card, own, name)))


@routes.tap(CANCEL)
async def cancel(ctx: Context, challenge_id: str) -> None:
    await _end(ctx, challenge_id, matches.cancel)


@routes.tap(DECLINE)
async def decline(ctx: Context, challenge_id: str) -> None:
    await _end(ctx, challenge_id, matches.decline)


@routes.tap(END_NOW)
async def end_now(ctx: Context, challenge_id: str) -> None:
    await _end(ctx, challenge_id, matches.end_now)


@routes.tap(REMATCH)
async def rematch(ctx: Context, challenge_id: str) -> None:
    if _only_taps_redraw(ctx, await _tapped(ctx, challenge_id)):
        await _redraw(ctx, challenge_id)
    ctx.check_can_be_public()
    made = await matches.rematch(ctx.services, ctx.user, challenge_id, ctx.public_language)
    if made.to_post:
        await _post(ctx, made.id, new=made.new)
        return
    card = await cards.card(ctx.services, made.id)
    await with_names(lambda name: ctx.reply.send(already_made(card, name)))


async def add_results(ctx: Context, table: GameView, extras: Extras) -> Extras:
    """Give a challenge's finished table its standings, `Results`, and the way to the next round.

    `Results` stays after closing, so that a second tap on it can't land on another button.
    """
    if table.challenge_id is None:
        return extras
    card = await cards.card(ctx.services, table.challenge_id)
    return extras._replace(
        standings=partial(table_standings, card, ctx.user.id),
        links=(*extras.links, Button(button_label("Results"), ids.LOOK(table.ref))),
        again=await _next_round_button(ctx, card) or extras.again,
    )


async def _next_round_button(ctx: Context, card: Card) -> Button | None:
    if not card.can_be_replayed:
        return None
    if open_round := await cards.next_round(ctx.services, card.id):
        # Translators: It shares a row with Share, and the two have 27 letters.
        return Button(button_label("Next round"), ACCEPT(open_round))
    return rematch_button(card) if card.channel_id == ctx.user.channel_id else None


async def _end(
    ctx: Context, challenge_id: str, end: Callable[[Services, User, str], Awaitable[None]]
) -> None:
    await _tapped(ctx, challenge_id)
    await end(ctx.services, ctx.user, challenge_id)
    await _redraw(ctx, challenge_id)


async def _post(ctx: Context, challenge_id: str, *, new: bool = True) -> None:
    tries = Tries()
    try:
        card = await cards.card(ctx.services, challenge_id)
        await ctx.reply.make_way_for_public()
        with tries.counting():
            posted = await with_names(
                lambda name: _send_card(ctx, card_message(card, name), mentions(card))
            )
    except Exception as error:
        may_have_appeared = isinstance(error, ERRORS) and tries.failure_of(error) is Failure.UNSURE
        if new and not may_have_appeared:
            await service.withdraw(ctx.services, challenge_id)
        raise
    # The challenge stands and a tap makes up for this, so nobody must be told it wasn't saved.
    with suppress(Unavailable):
        await _note_posted(ctx, challenge_id, posted.id)
        await _keep_current(ctx, card, posted.id, partial(_correct_card, posted))


async def _tapped(ctx: Context, challenge_id: str) -> Card:
    """Return the challenge's card. A tap shows that it was posted, if the bot never heard so."""
    card = await cards.card(ctx.services, challenge_id)
    if card.posted or (message := _tapped_card(ctx, card)) is None:
        return card
    await _note_posted(ctx, challenge_id, message.id)
    await cards.outdate(ctx.services, challenge_id)
    return await cards.card(ctx.services, challenge_id)


async def _note_posted(ctx: Context, challenge_id: str, message_id: int) -> None:
    await cards.note_posted(ctx.services, challenge_id, message_id if ctx.server else None)


def _only_taps_redraw(ctx: Context, card: Card) -> bool:
    """Say whether the tapped message is a public card that the bot can't edit by itself."""
    message = _tapped_card(ctx, card)
    return message is not None and not _bot_redraws(ctx, card, message.id)


def _tapped_card(ctx: Context, card: Card) -> discord.Message | None:
    """Return the tapped message if it is the public card, and not a table or a shared result."""
    if (message := ctx.interaction.message) is None or not ctx.on_public_message:
        return None
    rows = (it for it in message.components if isinstance(it, discord.ActionRow))
    is_card = any(it.custom_id == RESULTS(card.id) for row in rows for it in row.children)
    return message if is_card else None


def _bot_redraws(ctx: Context, card: Card, message_id: int) -> bool:
    return card.kept_message_id == message_id and ctx.interaction.app_permissions.view_channel


async def _redraw(ctx: Context, challenge_id: str) -> None:
    """Answer a tap by bringing its card up to date."""
    card, message = await cards.card(ctx.services, challenge_id), ctx.interaction.message
    assert message
    await _draw(ctx, card, ctx.reply.edit)
    with suppress(Unavailable):
        await _keep_current(ctx, card, message.id, ctx.reply.edit)


async def _keep_current(ctx: Context, drawn: Card, message_id: int, edit: _Edit) -> None:
    """Make up for what changed while a card was on its way, such as a player's deletion."""
    while newer := await cards.newer_than(ctx.services, drawn):
        if _bot_redraws(ctx, newer, message_id):
            await cards.outdate(ctx.services, newer.id)
            return
        await _draw(ctx, newer, edit)
        drawn = newer


async def _draw(ctx: Context, card: Card, edit: _Edit) -> None:
    try:
        await with_names(lambda name: edit(card_message(card, name), mentions(card)))
    except ERRORS as error:
        if failure_of(error) is Failure.UNSURE:
            await cards.outdate(ctx.services, card.id, _LATEST_ARRIVAL)
        raise


async def _send_card(
    ctx: Context, card: Message, pings: discord.AllowedMentions
) -> discord.Message:
    """Call it after `Reply.make_way_for_public`.

    The message is always a new one, since a mention in an edit pings nobody.
    """
    interaction = ctx.interaction
    parts: dict[str, Any] = card.to_send() | {"allowed_mentions": pings}
    async with asyncio.timeout(PATIENCE_SECONDS):
        if interaction.response.is_done():
            posted: object = await interaction.followup.send(**parts, wait=True)
        else:
            posted = (await interaction.response.send_message(**parts)).resource
        assert isinstance(posted, discord.Message)
        if posted.flags.ephemeral:  # Discord has the last word on that.
            await posted.delete()
            raise Refusal(ONLY_PRIVATE)
    return posted


async def _correct_card(
    posted: discord.Message, card: Message, pings: discord.AllowedMentions
) -> None:
    """Edit a card that `_send_card` has just returned, with the token that sent it."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        await posted.edit(**card.to_edit(), allowed_mentions=pings)
