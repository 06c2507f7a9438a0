"""`/daily`, the buttons that open either of a day's games, and what follows their results."""

from functools import partial

from discord import app_commands

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.message import Extras
from bot.chat.router import Routes
from bot.chat.start_buttons import DAILY, PUZZLE
from bot.features.daily import delivery, messages, service
from bot.features.daily.messages import OF_DAY, OF_TODAY
from bot.games.view import GameView
from bot.kinds import Closing, Kind

_BUTTONS = {Kind.PUZZLE: PUZZLE, Kind.DAILY: DAILY}

routes = Routes()


@routes.tap(ids.DAILY)
@routes.command("daily", "Play today's game: one whole deal for everyone, one attempt")
@app_commands.describe(day="Practise an earlier day's game: yesterday, or a date")
@app_commands.autocomplete(day=delivery.day_suggestions(Kind.DAILY))
async def daily(ctx: Context, day: str | None = None) -> None:
    await delivery.open_asked(ctx, Kind.DAILY, day)


for _kind in _BUTTONS:
    routes.tap(OF_TODAY[_kind])(partial(delivery.open_today, kind=_kind))
    routes.tap(OF_DAY[_kind])(partial(delivery.open_day, kind=_kind))


async def add_next_game(ctx: Context, table: GameView, extras: Extras) -> Extras:
    """Under one of the day's games, show the habit and offer a game that is still to play.

    After catching up on a day, offer today's game of the same sort.
    """
    if table.late_for:
        todays = Kind.PUZZLE if table.kind.rules.puzzle else Kind.DAILY
        waiting = await service.still_to_play(ctx.services, ctx.user.id, todays) is todays
        return extras._replace(next_up=_BUTTONS[todays]) if waiting else extras
    if table.kind.rules.closing is not Closing.AFTER_ITS_DAY:
        return extras
    kind = await service.still_to_play(ctx.services, ctx.user.id, table.kind)
    habit = await service.habit(ctx.services, ctx.user.id, table.day)
    return extras._replace(
        habit=messages.habit_line(habit) if habit else None,
        next_up=_BUTTONS[kind] if kind else None,
    )
