"""The list of a player's games."""

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Menu, Message, Option, Row
from bot.chat.start_buttons import ALL_GAMES
from bot.chat.text import Namer, counted, game_title, short_date
from bot.features.challenges.service import Verdict
from bot.features.leaderboards.service import PAGE_ROWS
from bot.features.stats.service.history import HistoryPage, ListedGame
from bot.store.records import Outcome
from solitaire.layout import POINTS_PER_CARD

_OUTCOMES = {
    None: "▶️ Unfinished",
    Outcome.WON: "🏆 Won",
    Outcome.DEAD: "Lost",
    Outcome.GAVE_UP: "Gave up",
    Outcome.CLOSED: "Closed",
}
_VERDICTS = {Verdict.WON: "🏆 Won", Verdict.LOST: "Lost", Verdict.TIED: "🤝 Tied"}
_LONG_NUMBER = 10**7
"""A number from here up means nothing to a player, and is left out."""

HISTORY = Id[()]("history")
HISTORY_PAGE = Id[int]("history-page")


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


def _entry(number: int, game: ListedGame, name: Namer) -> str:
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
    """A challenge's verdict comes first, since a game that was given up can still win one."""
    verdict = _VERDICTS[game.verdict] if game.verdict else None
    if not game.kind.rules.puzzle:
        earned = f"{game.cards_up * POINTS_PER_CARD:,} points" if game.acted else "not played"
        return f"{verdict or _OUTCOMES[game.outcome]} · {earned}"
    solved = game.outcome is Outcome.WON
    if verdict:
        return f"{verdict} · {'solved' if solved else 'not solved'}"
    return f"{'⭐' * game.stars or '🏆'} Solved" if solved else _OUTCOMES[game.outcome]


def _effort(game: ListedGame) -> list[str]:
    if not game.kind.rules.puzzle:
        return [counted(game.moves_made, "move")] if game.acted else []
    return [f"{game.tries:,} tries"] if game.tries > 1 else []


def _origin(game: ListedGame) -> list[str]:
    """Return the game's number if it is short and not secret, and where its cards came from."""
    short = game.number and game.number < _LONG_NUMBER
    parts = [f"{game.kind.rules.noun} {game.number}"] if short else []
    if source := game.source:
        parts.append(f"from {source.kind.rules.title} {short_date(source.day)} {source.day:%Y}")
    elif day := game.late_for:
        parts.append(f"the cards of {short_date(day)} {day.year}")
    return parts
