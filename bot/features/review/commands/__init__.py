"""`Review` and `Hindsight`. Each button names its position, so a restart loses nothing."""

from bisect import bisect_left
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.message import LONGEST_TEXT, Attachment, Message, Panel, Style
from bot.chat.router import Routes
from bot.features.daily import service as daily
from bot.features.review import service
from bot.features.review.commands import sharing
from bot.features.review.commands.showing import animation, check_may_animate, show_position
from bot.features.review.messages import frame
from bot.features.review.messages.controls import STEP, opening_stop, review_rows, stops_of
from bot.features.review.messages.hindsight import (
    HINDSIGHT,
    WATCH_WIN,
    WINNING_LINE,
    not_yet_message,
    practise_button,
    review_message,
    when_in_game,
    win_title,
)
from bot.features.review.messages.pictures import moves_shown, still
from bot.features.review.service import GameReview, Hindsight, NotYet
from bot.games.deliveries import Sent
from bot.games.view import GameRef
from bot.table.showing import open_table
from solitaire.plays import Play

routes = Routes(sharing.routes)


@routes.tap(ids.PRACTISE_FROM)
async def practise_from(ctx: Context, ref: GameRef, moves: int) -> None:
    table = await service.practise_from(
        ctx.services, ctx.user, ref.game_id, moves, revision=ref.revision
    )
    await open_table(ctx, table)


@routes.tap(ids.REVIEW)
async def review(ctx: Context, ref: GameRef) -> None:
    ctx.reply.think()
    found = await service.game_review(ctx.services, ctx.user, ref)
    await _show_stop(ctx, ctx.reply.send, found, opening_stop(found))


@routes.tap(ids.REVIEW_MINE)
async def review_day(ctx: Context, day: int) -> None:
    """Review the player's own attempt at a day's game. `day` is a date's ordinal."""
    await review(ctx, await daily.attempt_on(ctx.services, ctx.user.id, date.fromordinal(day)))


@routes.tap(STEP)
async def step(ctx: Context, ref: GameRef, moves: int, decisions: int) -> None:
    """Go on or back by some `decisions`, from the position after so many `moves`."""
    found = await service.game_review(ctx.services, ctx.user, ref)
    stops = stops_of(found)
    index = min(max(bisect_left(stops, moves) + decisions, 0), len(stops) - 1)
    await _show_stop(ctx, ctx.reply.edit, found, stops[index])


@routes.tap(HINDSIGHT)
async def hindsight(ctx: Context, ref: GameRef) -> None:
    await _answer(ctx, ref, _show_last_win)


@routes.tap(WATCH_WIN)
async def watch_win(ctx: Context, ref: GameRef) -> None:
    check_may_animate(ctx)
    await _answer(ctx, ref, _show_animation)


@routes.tap(WINNING_LINE)
async def winning_line(ctx: Context, ref: GameRef) -> None:
    await _answer(ctx, ref, _show_line)


async def _show_stop(
    ctx: Context, answer: Callable[[Message], Awaitable[Sent]], found: GameReview, moves: int
) -> None:
    text, position = frame(found, moves)
    message = Message(text, review_rows(found, moves))
    await show_position(ctx, answer, message, position, found.game.table.preferences.display)


async def _answer(
    ctx: Context, ref: GameRef, show: Callable[[Context, Hindsight, int], Awaitable[None]]
) -> None:
    """`show` is for a win that was found, and is told how many moves come before it."""
    ctx.reply.think()
    await ctx.step_aside()
    found = await service.hindsight(ctx.services, ctx.user, *ref)
    if isinstance(found, NotYet):
        await ctx.reply.send(not_yet_message(found))
    elif found.review.winnable_after is None or not found.review.line:
        await ctx.reply.send(review_message(found.reviewed))
    else:
        await show(ctx, found, found.review.winnable_after)


async def _show_last_win(ctx: Context, found: Hindsight, moves: int) -> None:
    game, review = found.game, found.review
    table = game.table_after(moves)
    if review.lost_by == moves + 1:
        fatal = Play(*game.played[moves].move)
        position = still(table, f"Move {moves_shown(table) + 1}", fatal, review.line)
    else:
        position = still(table, when_in_game(moves_shown(table)).capitalize(), better=review.line)
    message = review_message(found.reviewed)
    await show_position(ctx, ctx.reply.send, message, position, table.preferences.display)


async def _show_animation(ctx: Context, found: Hindsight, moves: int) -> None:
    gif = await animation(ctx, found.win, moves)
    button = practise_button(found.game.table.ref, moves, Style.primary)
    await ctx.reply.send(Message(f"**{win_title(found, moves)}**", [[button]], attachment=gif))


async def _show_line(ctx: Context, found: Hindsight, moves: int) -> None:
    """The text is the line alone, because a phone can only copy a message whole."""
    advice = Panel(
        win_title(found, moves),
        "To play it, copy this message, tap **Practise from here**, and paste it into `/move`.",
    )
    button = practise_button(found.game.table.ref, moves, Style.primary)
    message = Message(found.line, [[button]], [advice])
    if len(found.line) > LONGEST_TEXT:
        advice = advice._replace(body="It is too long for one line, so type it in parts.")
        file = Attachment("line.txt", found.line.encode())
        message = replace(message, text="", panels=[advice], attachment=file)
    await ctx.reply.send(message)
