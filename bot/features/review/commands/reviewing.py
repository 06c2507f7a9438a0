"""`Review`, its better plans, and practice from any of its positions."""

from bisect import bisect_left
from dataclasses import replace
from datetime import date

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.router import Routes
from bot.features.daily import service as daily
from bot.features.review import service
from bot.features.review.messages import ids as review_ids
from bot.features.review.messages import lines
from bot.features.review.messages.review import first_screen, review_screen, stops_of
from bot.features.review.service import GameReview
from bot.games.view import GameRef
from bot.table import spoken
from bot.table.showing import open_table

routes = Routes()


@routes.tap(ids.REVIEW)
async def review(ctx: Context, ref: GameRef) -> None:
    ctx.reply.think()
    found = await service.game_review(ctx.services, ctx.user, ref)
    await ctx.show(ctx.reply.send, first_screen(found))


@routes.tap(review_ids.SUMMARY)
async def summary(ctx: Context, ref: GameRef) -> None:
    found = await service.game_review(ctx.services, ctx.user, ref)
    await ctx.show(ctx.reply.edit, first_screen(found))


@routes.tap(ids.REVIEW_MINE)
async def review_day(ctx: Context, day: int) -> None:
    """Review the player's own attempt at a day's game. `day` is a date's ordinal."""
    await review(ctx, await daily.attempt_on(ctx.services, ctx.user.id, date.fromordinal(day)))


@routes.tap(review_ids.STEP)
async def step(ctx: Context, ref: GameRef, moves: int, decisions: int) -> None:
    """Go on or back by some `decisions`, from the position after so many `moves`."""
    found = await service.game_review(ctx.services, ctx.user, ref)
    stops = stops_of(found)
    index = min(max(bisect_left(stops, moves) + decisions, 0), len(stops) - 1)
    await ctx.show(ctx.reply.edit, review_screen(found, stops[index]))


@routes.tap(review_ids.READ_OUT)
async def read_out(ctx: Context, ref: GameRef, moves: int, topic: int) -> None:
    found = await service.game_review(ctx.services, ctx.user, ref)
    moves = min(max(moves, 0), found.game.end)
    text = spoken.read_out(found.game.layouts[moves], topic)
    await ctx.reply.edit(replace(review_screen(found, moves).message, text=text))


@routes.tap(review_ids.PLAN_STEP)
async def plan_step(ctx: Context, ref: GameRef, moves: int, index: int) -> None:
    if guide := await _plan(ctx, ref, moves):
        await ctx.show(ctx.reply.edit, lines.line_screen(guide, index))


@routes.tap(review_ids.READ_PLAN)
async def read_plan(ctx: Context, ref: GameRef, moves: int, index: int, topic: int) -> None:
    if guide := await _plan(ctx, ref, moves):
        await ctx.reply.edit(lines.reading_message(guide, index, topic))


@routes.tap(review_ids.TYPED_PLAN)
async def typed_plan(ctx: Context, ref: GameRef, moves: int) -> None:
    if guide := await _plan(ctx, ref, moves):
        await ctx.reply.send(lines.typed_message(guide))


@routes.tap(ids.PRACTISE_FROM)
async def practise_from(ctx: Context, ref: GameRef, moves: int) -> None:
    await open_table(ctx, await service.practise_from(ctx.services, ctx.user, ref, moves))


async def _plan(ctx: Context, ref: GameRef, moves: int) -> lines.Guide | None:
    """Return a moment's plan. If it has none any more, show the review afresh instead."""
    found = await service.better_plan(ctx.services, ctx.user, ref, moves)
    if not isinstance(found, GameReview):
        return lines.plan_guide(found)
    await ctx.show(ctx.reply.edit, first_screen(found))
    return None
