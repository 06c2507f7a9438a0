"""`/stats`, with its calendar, chart, records and `History`."""

from calendar import SUNDAY
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date
from functools import partial

import discord
from discord import app_commands

import render
from bot.chat import text
from bot.chat.context import Context, with_names
from bot.chat.message import Illustrated, Message
from bot.chat.reply import Sent
from bot.chat.router import Routes
from bot.clock import day_from_ordinal
from bot.features.stats import service
from bot.features.stats.history import history_page
from bot.features.stats.messages import screens
from bot.features.stats.messages.calendar import calendar_in_words, calendar_of, week_in_words
from bot.features.stats.messages.history import HISTORY, HISTORY_PAGE, history_message
from bot.features.stats.messages.screens import CALENDAR, CHART, READ_WEEK, RECORDS, records_message
from bot.features.stats.months import month_played
from bot.features.stats.service import Stats, records_of
from bot.kinds import Scoring
from bot.languages import ENGLISH, current, say

_Answer = Callable[[Message], Awaitable[Sent]]

routes = Routes()


@routes.command("stats", "See your calendar, streak, stars and wins")
@app_commands.describe(player="Whose, if not your own")
async def show(ctx: Context, player: discord.User | None = None) -> None:
    whose = player or ctx.interaction.user
    found = await service.stats(ctx.services, ctx.user, whose.id)
    named = replace(found, name=whose.display_name)
    await _calendar(ctx, ctx.reply.send, named, whose.id, ctx.services.calendar.today())


@routes.tap(CALENDAR)
async def show_month(ctx: Context, player_id: int, ordinal: int) -> None:
    found = await service.stats(ctx.services, ctx.user, player_id)
    await _calendar(ctx, ctx.reply.edit, found, player_id, day_from_ordinal(ordinal))


@routes.tap(READ_WEEK)
async def read_week(ctx: Context, player_id: int, ordinal: int) -> None:
    found, day = await service.stats(ctx.services, ctx.user, player_id), day_from_ordinal(ordinal)
    played = await month_played(ctx.services, player_id, day)
    screen = screens.calendar_message(found, played, "", player_id, own=player_id == ctx.user.id)
    await ctx.reply.edit(replace(screen, text=week_in_words(calendar_of(played, 0), day.day)))


@routes.tap(CHART)
async def show_chart(ctx: Context, player_id: int, ordinal: int) -> None:
    found = await service.stats(ctx.services, ctx.user, player_id)
    if not found.recent:  # The player has deleted their data since the button was drawn.
        await show_month(ctx, player_id, ordinal)
        return
    name, back = _name(ctx, found, player_id), CALENDAR(player_id, ordinal)
    figures = screens.chart_message(found, name, back)
    results = [render.Result(up, Scoring.DAILY in kind.rules.scoring) for up, kind in found.recent]
    draw = partial(render.draw_chart, results, current())
    await ctx.show(
        ctx.reply.edit, _illustrated(found, figures, draw, screens.chart_in_words(found))
    )


@routes.tap(RECORDS)
async def show_records(ctx: Context, player_id: int, ordinal: int) -> None:
    name = _name(ctx, await service.stats(ctx.services, ctx.user, player_id), player_id)
    found, own = await records_of(ctx.services, player_id), player_id == ctx.user.id
    await ctx.reply.edit(records_message(found, name, CALENDAR(player_id, ordinal), own=own))


@routes.tap(HISTORY)
async def open_history(ctx: Context) -> None:
    found = await history_page(ctx.services, ctx.user, 0)
    await with_names(lambda name: ctx.reply.send(history_message(found, name)))


@routes.tap(HISTORY_PAGE)
async def show_history_page(ctx: Context, page: int) -> None:
    found = await history_page(ctx.services, ctx.user, page)
    await with_names(lambda name: ctx.reply.edit(history_message(found, name)))


async def _calendar(ctx: Context, answer: _Answer, found: Stats, player_id: int, day: date) -> None:
    played = await month_played(ctx.services, player_id, day)
    name, own = _name(ctx, found, player_id), player_id == ctx.user.id
    figures = screens.calendar_message(found, played, name, player_id, own=own)
    month = replace(calendar_of(played, found.streak), first_weekday=_first_weekday(ctx))
    draw = partial(render.draw_calendar, month)
    await ctx.show(answer, _illustrated(found, figures, draw, calendar_in_words(month)))


def _first_weekday(ctx: Context) -> int:
    """Return the day on which the reader's week starts. In English, that goes by their country."""
    american = current() is ENGLISH and ctx.interaction.locale is discord.Locale.american_english
    return SUNDAY if american else current().first_weekday()


def _name(ctx: Context, found: Stats, player_id: int) -> str:
    name = ctx.interaction.user.display_name if player_id == ctx.user.id else found.name
    return text.name(name) if name else say(text.nameless(""))


def _illustrated(
    found: Stats, figures: Message, draw: Callable[[], bytes], in_words: str
) -> Illustrated:
    whole = f"{figures.text}\n\n{in_words}"
    return Illustrated(figures, "stats.png", draw, in_words, whole, found.reader.display)
