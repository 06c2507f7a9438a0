"""`Show me a win`, and the answer to a closed day's puzzle."""

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.router import Routes
from bot.clock import day_from_ordinal
from bot.features.daily.catching_up import open_day
from bot.features.review import days, service
from bot.features.review.commands.sharing import animation, check_may_animate
from bot.features.review.messages import ids as review_ids
from bot.features.review.messages import lines
from bot.features.review.replays import Line
from bot.games.view import GameRef
from bot.kinds import Kind
from bot.table.showing import open_table

routes = Routes()


@routes.tap(review_ids.SHOW_WIN)
async def show_win(ctx: Context, ref: GameRef) -> None:
    ctx.reply.think()
    if guide := await _win(ctx, ref):
        await ctx.show(ctx.reply.send, lines.line_screen(guide, 0))


@routes.tap(review_ids.WIN_STEP)
async def win_step(ctx: Context, ref: GameRef, index: int) -> None:
    if guide := await _win(ctx, ref):
        await ctx.show(ctx.reply.edit, lines.line_screen(guide, index))


@routes.tap(review_ids.READ_WIN)
async def read_win(ctx: Context, ref: GameRef, index: int, topic: int) -> None:
    if guide := await _win(ctx, ref):
        await ctx.reply.edit(lines.reading_message(guide, index, topic))


@routes.tap(review_ids.TYPED_WIN)
async def typed_win(ctx: Context, ref: GameRef) -> None:
    ctx.reply.think()
    if guide := await _win(ctx, ref):
        await ctx.reply.send(lines.typed_message(guide))


@routes.tap(review_ids.WATCH_WIN)
async def watch_win(ctx: Context, ref: GameRef) -> None:
    check_may_animate(ctx)
    ctx.reply.think()
    if guide := await _win(ctx, ref):
        gif = await animation(ctx, guide.line.replay, guide.line.start)
        await ctx.reply.send(lines.watch_message(guide, gif))


@routes.tap(review_ids.PRACTISE_WIN)
async def practise_win(ctx: Context, ref: GameRef) -> None:
    await open_table(ctx, await service.practise_win(ctx.services, ctx.user, ref))


@routes.tap(ids.ANSWER)
async def answer(ctx: Context, day: int) -> None:
    found = await days.answer(ctx.services, ctx.user, day)
    if isinstance(found, Line):
        guide = lines.answer_guide(found)
    else:
        assert found.win
        guide = lines.win_guide(found, found.win)
    await ctx.show(ctx.reply.send, lines.line_screen(guide, 0))


@routes.tap(review_ids.ANSWER_STEP)
async def answer_step(ctx: Context, day: int, index: int) -> None:
    found = await days.solution(ctx.services, ctx.user, day)
    await ctx.show(ctx.reply.edit, lines.line_screen(lines.answer_guide(found), index))


@routes.tap(review_ids.READ_ANSWER)
async def read_answer(ctx: Context, day: int, index: int, topic: int) -> None:
    found = await days.solution(ctx.services, ctx.user, day)
    await ctx.reply.edit(lines.reading_message(lines.answer_guide(found), index, topic))


@routes.tap(review_ids.TYPED_ANSWER)
async def typed_answer(ctx: Context, day: int) -> None:
    found = await days.solution(ctx.services, ctx.user, day)
    await ctx.reply.send(lines.typed_message(lines.answer_guide(found)))


@routes.tap(review_ids.PRACTISE_DAY)
async def practise_day(ctx: Context, kind: Kind, day: int) -> None:
    kind = Kind.PUZZLE if kind.rules.puzzle else Kind.DAILY
    await open_table(ctx, await open_day(ctx.services, ctx.user, kind, day_from_ordinal(day)))


async def _win(ctx: Context, ref: GameRef) -> lines.Guide | None:
    """Return a game's last win. If there is none to show, tell the player why instead."""
    await ctx.step_aside()
    found = await service.review_with_win(ctx.services, ctx.user, ref)
    if found.win:
        return lines.win_guide(found, found.win)
    await ctx.reply.send(lines.no_win_message(found))
    return None
