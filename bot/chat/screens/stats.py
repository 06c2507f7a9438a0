"""`/stats`, and the `History` of one's own games."""

import asyncio

import render
from bot.chat import text
from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.ids import Verb
from bot.chat.message import Attachment, Button, Menu, Message, Option, Panel, Row
from bot.chat.screens import starting
from bot.chat.text import counted, short_date
from bot.chat.ways_in import DAILY, WAYS_IN
from bot.kinds import Scoring
from bot.play import stats
from bot.play.scoring import FORM_GAMES
from bot.play.stats import Listing, Shelf, Stats
from bot.store.records import Display, Outcome
from solitaire.cards import ALL_CARDS
from solitaire.layout import POINTS_PER_CARD

_OUTCOMES = {
    None: "▶️ Unfinished",
    Outcome.WON: "🏆 Won",
    Outcome.DEAD: "Lost",
    Outcome.GAVE_UP: "Gave up",
    Outcome.CLOSED: "Closed",
}


async def show(call: Call, player_id: int, player_name: str) -> None:
    found = await stats.stats(call.house, call.visitor, player_id)
    lines, chart = [f"**Stats** · {text.name(player_name)}", *_figures(found)], None
    if found.recent:
        cards = ", ".join(str(cards_up) for cards_up, _ in found.recent)
        trend = f"Cards up in the last {counted(len(found.recent), 'game')}, oldest first: {cards}."
        if found.reader.display is Display.TEXT:
            lines.append(trend)
        else:
            results = [
                render.Result(up, Scoring.DAILY in kind.rules.scoring) for up, kind in found.recent
            ]
            chart = Attachment(
                "stats.png", await asyncio.to_thread(render.draw_chart, results), trend
            )
    own = [Button("History", open_history.id())] if player_id == call.visitor.id else []
    await call.reply.send(Message("\n".join(lines), [[*own, DAILY]], attachment=chart))


@control("history")
async def open_history(call: Call) -> None:
    await call.reply.send(_history(await stats.shelf(call.house, call.visitor, 0)))


@control("history-page:{page}")
async def turn_history(call: Call, page: int) -> None:
    await call.reply.edit(_history(await stats.shelf(call.house, call.visitor, page)))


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
    rate = (
        f" ({wins / found.finished:.0%} of {found.finished:,} finished)" if found.finished else ""
    )
    return [
        f"Games: **{games:,}** · Wins: **{wins:,}**{rate}",
        f"Points: **{found.points:,}**"
        f" · Best: **{best * POINTS_PER_CARD:,}** ({best}/{ALL_CARDS} up)",
        f"Form: **{found.form:,}** from the last {FORM_GAMES} ranked games",
    ]


def _history(shelf: Shelf) -> Message:
    listings, page, pages = shelf
    if not listings:
        return Message("You haven't played yet. You can start here.", [WAYS_IN])
    options = [Option(_title(it), starting.chosen.id(it.game_id), _result(it)) for it in listings]
    rows: list[Row] = [Menu("Open a game", Verb.MENU("games"), options)]
    if pages > 1:
        newer = Button("Newer", turn_history.id(page - 1), enabled=page > 0)
        older = Button("Older", turn_history.id(page + 1), enabled=page + 1 < pages)
        rows.append([newer, older])
    body = "\n".join(f"**{_title(it)}** · {_result(it)}" for it in listings)
    footer = "Open one to resume, review, replay or practise it."
    if pages > 1:
        footer += f" Page {page + 1} of {pages:,}."
    return Message("", rows, [Panel("History", body, footer)])


def _title(listing: Listing) -> str:
    return f"{listing.kind.rules.title} {short_date(listing.day)}"


def _result(listing: Listing) -> str:
    points, moves = listing.cards_up * POINTS_PER_CARD, counted(listing.moves_made, "move")
    return f"{_OUTCOMES[listing.outcome]} · {points:,} points · {moves}"
