"""A player's figures, and the list of their games."""

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Menu, Message, Option, Row
from bot.chat.start_buttons import ALL_GAMES
from bot.chat.text import Namer, counted, game_title, short_date
from bot.features.challenges.service import HeadToHead
from bot.features.leaderboards.service import PAGE_ROWS
from bot.features.stats.service import HistoryPage, ListedGame, Stats
from bot.games.scoring import FORM_GAMES
from bot.store.records import Outcome
from solitaire.cards import ALL_CARDS
from solitaire.layout import POINTS_PER_CARD

_OUTCOMES = {
    None: "▶️ Unfinished",
    Outcome.WON: "🏆 Won",
    Outcome.DEAD: "Lost",
    Outcome.GAVE_UP: "Gave up",
    Outcome.CLOSED: "Closed",
}


HISTORY = Id[()]("history")
HISTORY_PAGE = Id[int]("history-page")


def head_to_head_lines(record: HeadToHead) -> list[str]:
    wins, losses, ties = record
    tied = f", tied **{ties:,}**" if ties else ""
    return [f"⚔️ Head to head: you **{wins:,}**, them **{losses:,}**{tied}"] if any(record) else []


def stats_lines(found: Stats) -> list[str]:
    if not found.totals.games and not found.puzzles_solved:
        return ["No ranked games or dailies yet, and no puzzle solved. Practice doesn't count."]
    return [
        *(_game_figures(found) if found.totals.games else []),
        f"Puzzles solved: **{found.puzzles_solved:,}** · Stars: **{found.stars:,}**",
        f"Streak: **{counted(found.streak, 'day')}**"
        f" · Longest: **{counted(found.best_streak, 'day')}**",
    ]


def history_message(found: HistoryPage, name: Namer) -> Message:
    if not found.games:
        return Message("You haven't played yet. You can start here.", [ALL_GAMES])
    page, pages = found.page, found.pages
    numbered = list(enumerate(found.games, page * PAGE_ROWS + 1))
    lines = [
        "**History**" + (f" · Page {page + 1:,} of {pages:,}" if pages > 1 else ""),
        *(_entry(*it, name) for it in numbered),
    ]
    options = [_option(*it) for it in numbered]
    rows: list[Row] = [Menu("Resume or review a game", ids.MENU("games"), options)]
    if pages > 1:
        newer = Button("Newer", HISTORY_PAGE(page - 1), enabled=page > 0)
        older = Button("Older", HISTORY_PAGE(page + 1), enabled=page + 1 < pages)
        rows.append([newer, older])
    return Message("\n".join(lines), rows)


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


def _entry(number: int, game: ListedGame, name: Namer) -> str:
    # A page has no room for both ten long names and ten long numbers.
    origin = [f"against {name(game.opponent)}"] if game.opponent else _origin(game)
    details = [f"<t:{int(game.started_at.timestamp())}:f>", *_effort(game), *origin]
    title = game_title(game.kind, game.day)
    return f"`{number}` **{title}** · {_result(game)}\n-# {' · '.join(details)}"


def _option(number: int, game: ListedGame) -> Option:
    """A menu can't show the reader's own time, so it gives the host's and names the zone."""
    started = f"{short_date(game.started_at)} {game.started_at:%Y, %H:%M %Z}"
    label = f"{number}. {game.kind.rules.title} {started}"
    return Option(label, ids.OPEN_GAME(game.id), " · ".join([_result(game), *_origin(game)]))


def _result(game: ListedGame) -> str:
    if not game.kind.rules.puzzle:
        earned = f"{game.cards_up * POINTS_PER_CARD:,} points" if game.acted else "not played"
        return f"{_OUTCOMES[game.outcome]} · {earned}"
    if game.outcome is Outcome.WON:
        return f"{'⭐' * game.stars or '🏆'} Solved"
    return _OUTCOMES[game.outcome]


def _effort(game: ListedGame) -> list[str]:
    if not game.kind.rules.puzzle:
        return [counted(game.moves_made, "move")] if game.acted else []
    return [f"{game.tries:,} tries"] if game.tries > 1 else []


def _origin(game: ListedGame) -> list[str]:
    """The game's number, unless that is secret, and what it is a copy of."""
    parts = [f"{game.kind.rules.noun} {game.number}"] if game.number else []
    if source := game.source:
        parts.append(f"from {source.kind.rules.title} {short_date(source.day)} {source.day:%Y}")
    return parts
