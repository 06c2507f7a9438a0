"""`/daily`, its buttons, and what follows the result of either of the day's games."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.message import MENU_OPTIONS, Extras
from bot.chat.router import Routes, suggestions_from
from bot.chat.start_buttons import DAILY, PUZZLE
from bot.clock import day_from_ordinal
from bot.features.daily import catching_up, messages, service
from bot.features.daily.messages import PAST_DAILY, TODAYS_DAILY
from bot.games.services import Services
from bot.games.view import GameView
from bot.kinds import Closing, Kind
from bot.table.showing import open_table

_BUTTONS = {Kind.PUZZLE: PUZZLE, Kind.DAILY: DAILY}

routes = Routes()


async def _suggest_days(services: Services, _: int, typed: str) -> list[Choice[str]]:
    days = await catching_up.suggested_days(services, Kind.DAILY, typed, MENU_OPTIONS)
    return messages.day_choices(days)


@routes.tap(ids.DAILY)
@routes.command("daily", "Play today's game: one whole deal for everyone, one attempt")
@app_commands.describe(day="Practise an earlier day's game: yesterday, or a date")
@app_commands.autocomplete(day=suggestions_from(_suggest_days))
async def daily(ctx: Context, day: str | None = None) -> None:
    if day is not None:
        await _typed_day(ctx, day)
    elif overlap := await service.overlap(ctx.services, ctx.user):
        await ctx.reply.send(messages.either_day(overlap, TODAYS_DAILY()))
    else:
        await todays_daily(ctx)


@routes.tap(TODAYS_DAILY)
async def todays_daily(ctx: Context) -> None:
    await open_table(ctx, await service.attempt(ctx.services, ctx.user))


@routes.tap(PAST_DAILY)
async def past_daily(ctx: Context, ordinal: int) -> None:
    day = day_from_ordinal(ordinal)
    if day == ctx.services.calendar.today():
        await todays_daily(ctx)
    else:
        await open_table(ctx, await catching_up.open_day(ctx.services, ctx.user, Kind.DAILY, day))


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


async def _typed_day(ctx: Context, typed: str) -> None:
    match await catching_up.days_meant(ctx.services, Kind.DAILY, typed):
        case [day]:
            await past_daily(ctx, day.toordinal())
        case days:
            await ctx.reply.send(messages.which_day(days, PAST_DAILY))
