"""`History`: one's own games, to resume or to look back on."""

from bot.chat.call import Call, with_names
from bot.chat.control import control
from bot.chat.ids import Verb
from bot.chat.message import Button, Menu, Message, Option, Row
from bot.chat.screens import starting
from bot.chat.text import Namer, counted, game_title, short_date
from bot.chat.ways_in import WAYS_IN
from bot.play.history import HistoryPage, ListedGame, history_page
from bot.play.standings import PAGE_ROWS
from bot.store.records import Outcome
from solitaire.layout import POINTS_PER_CARD

_OUTCOMES = {
    None: "▶️ Unfinished",
    Outcome.WON: "🏆 Won",
    Outcome.DEAD: "Lost",
    Outcome.GAVE_UP: "Gave up",
    Outcome.CLOSED: "Closed",
}


@control("history")
async def open_history(call: Call) -> None:
    found = await history_page(call.house, call.visitor, 0)
    await with_names(lambda name: call.reply.send(_message(found, name)))


@control("history-page:{page}")
async def turn_history(call: Call, page: int) -> None:
    found = await history_page(call.house, call.visitor, page)
    await with_names(lambda name: call.reply.edit(_message(found, name)))


def _message(found: HistoryPage, name: Namer) -> Message:
    if not found.games:
        return Message("You haven't played yet. You can start here.", [WAYS_IN])
    page, pages = found.page, found.pages
    numbered = list(enumerate(found.games, page * PAGE_ROWS + 1))
    lines = [
        "**History**" + (f" · Page {page + 1:,} of {pages:,}" if pages > 1 else ""),
        *(_entry(*it, name) for it in numbered),
    ]
    options = [_option(*it) for it in numbered]
    rows: list[Row] = [Menu("Resume or review a game", Verb.MENU("games"), options)]
    if pages > 1:
        newer = Button("Newer", turn_history.id(page - 1), enabled=page > 0)
        older = Button("Older", turn_history.id(page + 1), enabled=page + 1 < pages)
        rows.append([newer, older])
    return Message("\n".join(lines), rows)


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
    return Option(label, starting.chosen.id(game.id), " · ".join([_result(game), *_origin(game)]))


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
