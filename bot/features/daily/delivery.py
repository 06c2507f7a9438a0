"""Answers a request for a day's game or puzzle, which `/daily` and `/puzzle` do alike."""

from typing import Any

from discord.app_commands import Choice

from bot.chat.context import Context
from bot.chat.message import MENU_OPTIONS
from bot.chat.router import suggestions_from
from bot.clock import day_from_ordinal
from bot.features.daily import catching_up, messages, service
from bot.games.services import Services
from bot.kinds import Kind
from bot.table.showing import open_table


async def open_asked(ctx: Context, kind: Kind, typed: str | None) -> None:
    """Open the day that was typed, or else today. Where either of two could be meant, ask which."""
    if typed is not None:
        match await catching_up.days_meant(ctx.services, kind, typed):
            case [day]:
                await open_day(ctx, day.toordinal(), kind)
            case days:
                await ctx.reply.send(messages.which_day(days, kind))
    elif unfinished := await service.unfinished_yesterday(ctx.services, ctx.user, kind):
        await ctx.reply.send(messages.either_day(unfinished))
    else:
        await open_today(ctx, kind)


async def open_today(ctx: Context, kind: Kind) -> None:
    await open_table(ctx, await service.attempt(ctx.services, ctx.user, kind))


async def open_day(ctx: Context, ordinal: int, kind: Kind) -> None:
    day = day_from_ordinal(ordinal)
    if day == ctx.services.calendar.today():
        await open_today(ctx, kind)
    else:
        await open_table(ctx, await catching_up.open_day(ctx.services, ctx.user, kind, day))


def day_suggestions(kind: Kind) -> Any:
    """Make the autocomplete of a command's `day`."""

    async def suggest(services: Services, _: int, typed: str) -> list[Choice[str]]:
        days = await catching_up.suggested_days(services, kind, typed, MENU_OPTIONS)
        return messages.day_choices(days)

    return suggestions_from(suggest)
