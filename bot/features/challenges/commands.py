"""`/challenge`, and the buttons on its card."""

from collections.abc import Awaitable, Callable
from enum import StrEnum
from functools import partial

import discord
from discord import app_commands

from bot.chat import ids
from bot.chat.context import Context, with_names
from bot.chat.message import Button, Extras, Style
from bot.chat.router import Routes
from bot.features.challenges import cards, matches, messages, service
from bot.features.challenges.cards import Card
from bot.features.challenges.delivery import only_taps_redraw, post, redraw, tapped
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.kinds import Kind
from bot.languages import button_label
from bot.store.records.challenges import Terms
from bot.store.records.games import Cards
from bot.table import showing
from solitaire.errors import Refusal
from solitaire.solver import Difficulty

routes = Routes()


class Closes(StrEnum):
    MINUTES = "5 minutes"
    HOUR = "1 hour"
    DAYS = "2 days"
    WEEK = "1 week"


_KINDS = {Cards.PUZZLE: Kind.CHALLENGE_PUZZLE, Cards.DEAL: Kind.CHALLENGE}
_MINUTES = {Closes.MINUTES: 5, Closes.HOUR: 60, Closes.DAYS: 2 * 24 * 60, Closes.WEEK: 7 * 24 * 60}


@routes.command("challenge", "Challenge a friend, or everyone here, to the same cards")
@app_commands.describe(
    player="Whom to challenge. Leave it out to let anyone accept",
    game="A three-minute puzzle, or a whole deal",
    difficulty="How hard the cards are. Easy unless you say",
    closes="How long it stays open. 2 days unless you say",
)
async def challenge(
    ctx: Context,
    player: discord.User | None = None,
    game: Cards = Cards.PUZZLE,
    difficulty: Difficulty = Difficulty.EASY,
    closes: Closes = Closes.DAYS,
) -> None:
    if player and player.bot:
        raise Refusal("Bots don't play. Name a friend, or nobody to let anyone accept.")
    ctx.check_can_be_public()
    terms, rival_id = (
        Terms(_KINDS[game], difficulty, _MINUTES[closes]),
        player.id if player else None,
    )
    await post(
        ctx, await service.make(ctx.services, ctx.user, terms, rival_id, ctx.public_language)
    )


@routes.tap(messages.ACCEPT)
async def accept(ctx: Context, challenge_id: str) -> None:
    """Open the player's table, as the tap's own answer if it can be: channels limit follow-ups."""
    card = await tapped(ctx, challenge_id)
    late = not (card.named or card.standing_of(ctx.user.id))
    if late and (onward := await _next_round_button(ctx, card)):
        if only_taps_redraw(ctx, card):
            await redraw(ctx, challenge_id)
        await ctx.reply.send(messages.missed(onward))
        return
    # After a redraw the table is a follow-up, which the channel's permissions bind.
    redrawing = only_taps_redraw(ctx, card) and ctx.may_attach
    start = partial(service.accept, ctx.services, ctx.user, challenge_id)
    try:
        table = await ctx.with_spares(start, think=not redrawing)
    finally:
        if redrawing:
            await redraw(ctx, challenge_id)
    await showing.open_table(ctx, table)


@routes.tap(messages.RESULTS)
async def results(ctx: Context, challenge_id: str) -> None:
    """Redraw the card. Someone too far down to be on it is told their place in private."""
    card = await tapped(ctx, challenge_id)
    own = card.standing_of(ctx.user.id)
    unlisted = own in card.standings[messages.CARD_ROWS :]
    if not unlisted or only_taps_redraw(ctx, card):
        await redraw(ctx, challenge_id)
    if own and unlisted:
        await with_names(lambda name: ctx.reply.send(messages.own_row(card, own, name)))


@routes.tap(messages.CANCEL)
async def cancel(ctx: Context, challenge_id: str) -> None:
    await _end(ctx, challenge_id, matches.cancel)


@routes.tap(messages.DECLINE)
async def decline(ctx: Context, challenge_id: str) -> None:
    await _end(ctx, challenge_id, matches.decline)


@routes.tap(messages.END_NOW)
async def end_now(ctx: Context, challenge_id: str) -> None:
    """End a challenge, from its public card or from a finished table."""
    if ctx.on_public_message:
        await _end(ctx, challenge_id, matches.end_now)
        return
    await matches.end_now(ctx.services, ctx.user, challenge_id)
    await showing.redraw(ctx, await service.accept(ctx.services, ctx.user, challenge_id))
    ctx.second_taps.guard(ctx.interaction)  # `Rematch` may have taken its place.


@routes.tap(messages.REMATCH)
async def rematch(ctx: Context, challenge_id: str) -> None:
    if only_taps_redraw(ctx, await tapped(ctx, challenge_id)):
        await redraw(ctx, challenge_id)
    ctx.check_can_be_public()
    made = await matches.rematch(ctx.services, ctx.user, challenge_id, ctx.public_language)
    if made.to_post:
        await post(ctx, made.id, new=made.new)
        return
    card = await cards.card(ctx.services, made.id)
    await with_names(lambda name: ctx.reply.send(messages.already_made(card, name)))


async def add_results(ctx: Context, table: GameView, extras: Extras) -> Extras:
    """Give a challenge's finished table its standings, `Results`, and `End now` or the next round.

    `Results` stays after closing, so that a second tap on it can't land on another button.
    """
    if table.challenge_id is None:
        return extras
    card = await cards.card(ctx.services, table.challenge_id)
    if ctx.user.id in card.can_end:
        onward: Button | None = messages.end_button(card)._replace(style=Style.danger)
    else:
        onward = await _next_round_button(ctx, card)
    return extras._replace(
        standings=partial(messages.table_standings, card, ctx.user.id),
        links=(*extras.links, Button(button_label("Results"), ids.LOOK(table.ref))),
        again=onward or extras.again,
    )


async def _next_round_button(ctx: Context, card: Card) -> Button | None:
    if not card.can_be_replayed:
        return None
    if open_round := await cards.next_round(ctx.services, card.id):
        # Translators: It shares a row with Share, and the two have 27 letters.
        return Button(button_label("Next round"), messages.ACCEPT(open_round))
    may_start = card.has_player(ctx.user.id) and card.channel_id == ctx.user.channel_id
    return messages.rematch_button(card) if may_start else None


async def _end(
    ctx: Context, challenge_id: str, end: Callable[[Services, User, str], Awaitable[None]]
) -> None:
    await tapped(ctx, challenge_id)
    await end(ctx.services, ctx.user, challenge_id)
    await redraw(ctx, challenge_id)
