"""`/daily`, and the buttons that do the same."""

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.message import Extras
from bot.chat.router import Routes
from bot.chat.start_buttons import DAILY, PUZZLE
from bot.features.daily import service
from bot.features.daily.messages import TODAYS_DAILY, either_day
from bot.games.view import GameView
from bot.kinds import Closing, Kind
from bot.table.showing import open_table


async def add_next_game(ctx: Context, table: GameView, extras: Extras) -> Extras:
    """Under one of the day's games, offer one that the player has yet to finish."""
    if table.kind.rules.closing is not Closing.AFTER_ITS_DAY:
        return extras
    kind = await service.still_to_play(ctx.services, ctx.user.id, table.kind)
    return extras._replace(next_up={Kind.PUZZLE: PUZZLE, Kind.DAILY: DAILY, None: None}[kind])


routes = Routes()


@routes.tap(ids.DAILY)
@routes.command("daily", "Play today's whole game: one deal for everyone, one attempt")
async def daily(ctx: Context) -> None:
    if overlap := await service.overlap(ctx.services, ctx.user):
        await ctx.reply.send(either_day(overlap, TODAYS_DAILY()))
    else:
        await todays_daily(ctx)


@routes.tap(TODAYS_DAILY)
async def todays_daily(ctx: Context) -> None:
    async with ctx.searching_for_game():
        await open_table(ctx, await service.attempt(ctx.services, ctx.user))
