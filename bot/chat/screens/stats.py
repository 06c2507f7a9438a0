"""`/stats`: anyone's record, and the way to one's own `History`."""

import asyncio
from dataclasses import replace

import render
from bot.chat import text
from bot.chat.call import Call
from bot.chat.message import Attachment, Button, Message, Style
from bot.chat.reply import Sent, with_uploads
from bot.chat.screens.history import open_history, turn_history
from bot.chat.text import counted
from bot.chat.ways_in import DAILY, PUZZLE
from bot.kinds import Scoring
from bot.play import challenges, stats
from bot.play.challenges import HeadToHead
from bot.play.scoring import FORM_GAMES
from bot.play.stats import Stats
from bot.store.records import Display
from solitaire.cards import ALL_CARDS
from solitaire.layout import POINTS_PER_CARD

__all__ = ["open_history", "show", "turn_history"]


async def show(call: Call, player_id: int, player_name: str) -> None:
    found = await stats.stats(call.house, call.visitor, player_id)
    lines = [f"**Stats** · {text.name(player_name)}", *_figures(found)]
    if player_id != call.visitor.id:
        lines += _record(await challenges.head_to_head(call.house, call.visitor.id, player_id))
    own = [Button("History", open_history.id())] if player_id == call.visitor.id else []
    figures = Message("\n".join(lines), [[*own, PUZZLE, DAILY._replace(style=Style.secondary)]])

    async def send(uploads: bool) -> Sent:
        return await call.reply.send(await _with_trend(figures, found, uploads))

    await with_uploads(send)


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


def _record(record: HeadToHead) -> list[str]:
    wins, losses, ties = record
    tied = f", tied **{ties:,}**" if ties else ""
    return [f"⚔️ Head to head: you **{wins:,}**, them **{losses:,}**{tied}"] if any(record) else []


def _figures(found: Stats) -> list[str]:
    if not found.totals.games and not found.puzzles_solved:
        return ["No ranked games or dailies yet, and no puzzle solved. Practice doesn't count."]
    return [
        *(_game_figures(found) if found.totals.games else []),
        f"Puzzles solved: **{found.puzzles_solved:,}** · Stars: **{found.stars:,}**",
        f"Streak: **{counted(found.streak, 'day')}**"
        f" · Longest: **{counted(found.best_streak, 'day')}**",
    ]


def _game_figures(found: Stats) -> list[str]:
    games, wins, _, best = found.totals
    share = wins / max(found.finished, 1)
    percent = "under 1%" if 0 < share < 0.01 else f"{share:.0%}"
    rate = f" ({percent} of {found.finished:,} finished)" if found.finished else ""
    return [
        f"Games: **{games:,}** · Wins: **{wins:,}**{rate}",
        f"Points: **{found.points:,}**"
        f" · Best: **{best * POINTS_PER_CARD:,}** ({best}/{ALL_CARDS} up)",
        f"Form: **{found.form:,}** from the last {FORM_GAMES} ranked games",
    ]
