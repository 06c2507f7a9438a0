"""The list of a player's games."""

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Menu, Message, Option, Row
from bot.chat.start_buttons import ALL_GAMES
from bot.chat.text import LONG_NUMBER, Namer, game_title, numbered
from bot.features.daily.dates import with_year
from bot.features.leaderboards.service import PAGE_ROWS
from bot.features.stats.history import HistoryPage, ListedGame
from bot.games.view import GameView
from bot.languages import _, button_label, plural, say
from bot.store.records.challenges import Verdict
from bot.store.records.games import Outcome
from solitaire.phrases import Phrase

_WON = Phrase.in_context("a game's result", "🏆 Won")
_LOST = Phrase.in_context("a game's result", "Lost")
_OUTCOMES = {
    None: Phrase.in_context("a game's result", "▶️ Unfinished"),
    Outcome.WON: _WON,
    Outcome.DEAD: _LOST,
    Outcome.GAVE_UP: Phrase.in_context("a game's result", "Gave up"),
    Outcome.CLOSED: Phrase.in_context("a game's result", "Closed"),
}
_VERDICTS = {
    Verdict.WON: _WON,
    Verdict.LOST: _LOST,
    Verdict.TIED: Phrase.in_context("a game's result", "🤝 Tied"),
}

HISTORY = Id[()]("history")
HISTORY_PAGE = Id[int]("history-page")


def history_message(found: HistoryPage, name: Namer) -> Message:
    if not found.games:
        return Message(_("You haven't played yet. You can start here."), [ALL_GAMES])
    page, pages = found.page, found.pages
    listed = list(enumerate(found.games, page * PAGE_ROWS + 1))
    heading = [_("**History**")]
    if pages > 1:
        heading.append(_("Page {page} of {pages}", page=page + 1, pages=pages))
    lines = [" · ".join(heading), *(_entry(*it, name) for it in listed)]
    options = [_option(*it) for it in listed]
    rows: list[Row] = [Menu(_("Resume or review a game"), ids.MENU("games"), options)]
    if pages > 1:
        newer = Button(button_label("Newer"), HISTORY_PAGE(page - 1), enabled=page > 0)
        older = Button(button_label("Older"), HISTORY_PAGE(page + 1), enabled=page + 1 < pages)
        rows.append([newer, older])
    return Message("\n".join(lines), rows)


def _entry(number: int, game: ListedGame, name: Namer) -> str:
    origin = [_("against {name}", name=name(game.opponent))] if game.opponent else _origin(game)
    details = [f"<t:{int(game.started_at.timestamp())}:f>", *_effort(game.table), *origin]
    title = say(game_title(game.table.kind, game.table.day))
    return f"`{number}` **{title}** · {_result(game)}\n-# {' · '.join(details)}"


def _option(number: int, game: ListedGame) -> Option:
    """Offer a game in the menu. That can't show the reader's time, so it has the host's zone."""
    started = f"{say(with_year(game.started_at.date()))}, {game.started_at:%H:%M %Z}"
    label = f"{number}. {say(game.table.kind.rules.title)} {started}"
    details = " · ".join([_result(game), *_origin(game)])
    return Option(label, ids.OPEN_GAME(game.table.ref.game_id), details)


def _result(game: ListedGame) -> str:
    """Say how a game ended. A challenge's verdict leads, as one that was given up can still win."""
    table, verdict = game.table, say(_VERDICTS[game.verdict]) if game.verdict else None
    outcome = say(_OUTCOMES[table.outcome])
    if not table.kind.rules.puzzle:
        points = plural("{count} point", "{count} points", count=table.layout.points)
        return " · ".join([verdict or outcome, points if table.acted else _("not played")])
    solved = table.outcome is Outcome.WON
    if verdict:
        return " · ".join([verdict, _("solved") if solved else _("not solved")])
    return _("{stars} Solved", stars="⭐" * table.stars or "🏆") if solved else outcome


def _effort(table: GameView) -> list[str]:
    if not table.kind.rules.puzzle:
        return [plural("{count} move", "{count} moves", count=table.moves)] if table.acted else []
    return [plural("{count} try", "{count} tries", count=table.tries)] if table.tries > 1 else []


def _origin(game: ListedGame) -> list[str]:
    """Return the game's number if it is short and not secret, and where its cards came from."""
    number = game.table.deal
    parts = [say(numbered(game.table.kind, number))] if number and number < LONG_NUMBER else []
    if source := game.source:
        # Translators: It was copied from a game with a {title} such as "Ranked". Keep it short.
        parts.append(
            _("from {title} {day}", title=source.kind.rules.title, day=with_year(source.day))
        )
    elif day := game.table.late_for:
        parts.append(_("the cards of {day}", day=with_year(day)))
    return parts
