"""`/stats` and `History`."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

import render
from bot.chat import text
from bot.chat.context import Context, with_names
from bot.chat.message import Attachment, Button, Message, Style
from bot.chat.reply import with_uploads
from bot.chat.router import Routes
from bot.chat.start_buttons import DAILY, PUZZLE
from bot.chat.text import counted
from bot.features.challenges import service as challenges
from bot.features.stats import service
from bot.features.stats.messages import (
    HISTORY,
    HISTORY_PAGE,
    head_to_head_lines,
    history_message,
    stats_lines,
)
from bot.features.stats.service import Stats, history_page
from bot.games.deliveries import Sent
from bot.kinds import Scoring
from bot.store.records import Display

routes = Routes()


@routes.command("stats", "See games, wins, points and streaks")
@app_commands.describe(player="Whose, if not your own")
async def show(ctx: Context, player: discord.User | None = None) -> None:
    whose = player or ctx.interaction.user
    player_id = whose.id
    found = await service.stats(ctx.services, ctx.user, player_id)
    lines = [f"**Stats** · {text.name(whose.display_name)}", *stats_lines(found)]
    if player_id != ctx.user.id:
        lines += head_to_head_lines(
            await challenges.head_to_head(ctx.services, ctx.user.id, player_id)
        )
    own = [Button("History", HISTORY())] if player_id == ctx.user.id else []
    figures = Message("\n".join(lines), [[*own, PUZZLE, DAILY._replace(style=Style.secondary)]])

    async def send(uploads: bool) -> Sent:
        return await ctx.reply.send(await _with_trend(figures, found, uploads))

    await with_uploads(send)


@routes.tap(HISTORY)
async def open_history(ctx: Context) -> None:
    found = await history_page(ctx.services, ctx.user, 0)
    await with_names(lambda name: ctx.reply.send(history_message(found, name)))


@routes.tap(HISTORY_PAGE)
async def show_history_page(ctx: Context, page: int) -> None:
    found = await history_page(ctx.services, ctx.user, page)
    await with_names(lambda name: ctx.reply.edit(history_message(found, name)))


async def _with_trend(figures: Message, found: Stats, uploads: bool) -> Message:
    if not found.recent:
        return figures
    cards = ", ".join(str(cards_up) for cards_up, _ in found.recent)
    trend = f"Cards up in the last {counted(len(found.recent), 'game')}, oldest first: {cards}."
    if found.reader.display is Display.TEXT or not uploads:
        return replace(figures, text=f"{figures.text}\n{trend}")
    results = [render.Result(up, Scoring.DAILY in kind.rules.scoring) for up, kind in found.recent]
    chart = await asyncio.to_thread(render.draw_chart, results)
    return replace(figures, attachment=Attachment("stats.png", chart, trend))
