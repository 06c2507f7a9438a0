"""A leaderboard's rows and menus."""

from dataclasses import replace
from datetime import date

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Menu, Option, Row
from bot.chat.start_buttons import DAILY, PUZZLE, RANKED
from bot.chat.text import MEDALS, Namer
from bot.clock import Period
from bot.features.leaderboards.service import (
    DAYS_BOARDS,
    PAGE_ROWS,
    BoardChoice,
    Placing,
    Scope,
    Standings,
    default_period,
)
from bot.games.scoring import FORM_GAMES
from bot.languages import _, button_label, current, plural, say
from bot.store.records.games import Board, Entry
from bot.store.scores import HINTED
from bot.table.teaching import AT_PAR
from solitaire.phrases import Phrase

OPEN_BOARD = Id[Board, Period, Scope, int]("board")
SHOW_BOARD = Id[Board, Period, Scope, int, bool]("board-view")
SHOW_BOARD_OLD = Id[Board, Period, Scope, int]("board-page")
OPEN_DAY = Id[Board, int]("board-day")
SHOW_DAY = Id[Board, int, Scope, int]("board-day-view")
"""Both take a day, as its ordinal."""

_TITLES = {
    Board.POINTS: Phrase.in_context("board", "Points"),
    # Translators: How well someone has played lately, as in sport.
    Board.FORM: Phrase.in_context("board", "Form"),
    Board.DAILY: Phrase.in_context("board", "Day's game"),
    Board.PUZZLE: Phrase.in_context("board", "Puzzle"),
    Board.WINS: Phrase.in_context("board", "Wins"),
    Board.STREAK: Phrase.in_context("board", "Streak"),
}
_MEANINGS = {
    Board.POINTS: Phrase("Points from ranked games and each day's game"),
    Board.FORM: Phrase("Points from each player's last {games} random deals", games=FORM_GAMES),
    Board.DAILY: Phrase("Points from each day's game"),
    Board.PUZZLE: Phrase("Stars from each day's puzzle"),
    Board.WINS: Phrase("Wins in ranked games and each day's game"),
    Board.STREAK: Phrase("Days in each player's streak"),
}
_PERIODS = {
    Period.ALL: Phrase("All time"),
    Period.TODAY: Phrase("Today"),
    Period.YESTERDAY: Phrase("Yesterday"),
    Period.WEEK: Phrase("This week"),
    Period.MONTH: Phrase("This month"),
    Period.LAST_MONTH: Phrase("Last month"),
}
_NO_PERIOD = {
    # Translators: Of streaks that have not been broken.
    Board.STREAK: Phrase("Running now"),
    Board.FORM: Phrase("Last {games} games", games=FORM_GAMES),
}
"""What a board with no periods says in place of one."""
_GAME_BUTTONS = {Board.DAILY: DAILY, Board.PUZZLE: PUZZLE, Board.STREAK: PUZZLE}
_SCOPES = {Scope.SERVER: Phrase("This server"), Scope.GLOBAL: Phrase("Global")}
_SCOPE_LABELS = {
    # Translators: With "Today's puzzle", "Today's game" or "Ranked game", 27 letters in all.
    Scope.SERVER: Phrase.button_label("This server"),
    # Translators: With "Today's puzzle", "Today's game" or "Ranked game", 27 letters in all.
    Scope.GLOBAL: Phrase.button_label("Global"),
}
# Translators: It opens a leaderboard. One of three buttons in a row, so about 7 letters.
_SCORES = Phrase.button_label("Scores")
_OWN_MARK = "> "
"""Discord draws it as a bar in the margin, where it can't wrap."""


def board_text(choice: BoardChoice, found: Standings, name: Namer, asker: str | None) -> str:
    """Write a board. `asker` is their name where others can read it, as "you" would mislead."""
    period = _NO_PERIOD.get(choice.board) or choice.day or _PERIODS[choice.period]
    lines = [f"**{say(_TITLES[choice.board])} · {say(period)} · {say(_SCOPES[choice.scope])}**"]
    if found.rows:
        lines += [board_lines(choice.board, found, name), "", _own_place(found, asker)]
    else:
        lines.append(_("Nobody is on this board."))
    notes = [
        say(_MEANINGS[choice.board]),
        plural("{count} player", "{count} players", count=found.entrants),
    ]
    if any(row and row.at_par for row in (*found.rows, found.own)) and not current().spoken:
        notes.append(" ".join([AT_PAR, _("par or better")]))
    if found.pages > 1:
        notes.append(_("Page {page} of {pages}", page=found.page + 1, pages=found.pages))
    lines.append(f"-# {' · '.join(notes)}")
    if found.own_hidden:
        hidden = _("Your name is hidden on global boards, so only you see this one.")
        lines.append(f"-# {hidden}")
    return "\n".join(lines)


def board_controls(choice: BoardChoice, found: Standings, *, in_server: bool) -> list[Row]:
    top = replace(choice, page=0)
    boards = [
        Option(title, _id_of(_on_board(top, board)), _MEANINGS[board], chosen=board is choice.board)
        for board, title in _TITLES.items()
    ]
    chosen = None if choice.day else choice.period
    periods = [
        Option(label, _id_of(_in_period(top, period)), chosen=period is chosen)
        for period, label in _PERIODS.items()
    ]
    rows: list[Row] = [Menu(_("Board"), ids.MENU("board"), boards)]
    if choice.board.has_periods:
        rows.append(Menu(_("Period"), ids.MENU("period"), periods))
    if found.pages > 1:
        back, on = (_id_of(replace(top, page=found.page + step)) for step in (-1, 1))
        first, last = found.page == 0, found.page + 1 == found.pages
        # Translators: Of pages. With "Next", 27 letters in all.
        previous = Button(button_label("Previous"), back, enabled=not first)
        # Translators: Of pages. With "Previous", 27 letters in all.
        rows.append([previous, Button(button_label("Next"), on, enabled=not last)])
    other = Scope.GLOBAL if choice.scope is Scope.SERVER else Scope.SERVER
    scope = [Button(_SCOPE_LABELS[other], _id_of(replace(top, scope=other)))] if in_server else []
    return [*rows, [*scope, _GAME_BUTTONS.get(choice.board, RANKED)]]


def board_button(board: Board, day: date) -> Button:
    """Return the button that leads from a finished game, of this day, to its board."""
    if board in DAYS_BOARDS:
        return Button(_SCORES, OPEN_DAY(board, day.toordinal()))
    return Button(_SCORES, OPEN_BOARD(board, default_period(board), Scope.SERVER, 0))


def place_line(place: int, entrants: int, *, in_server: bool) -> str:
    if in_server:
        return _("Place **{place}** of {players} here.", place=place, players=entrants)
    return _("Place **{place}** of {players} worldwide.", place=place, players=entrants)


def board_lines(board: Board, standings: Standings, name: Namer, most_rows: int = PAGE_ROWS) -> str:
    """Write a page of rows, and the asker's own below them if it isn't among them."""
    own, rows = standings.own, standings.rows[:most_rows]
    lines = [_line(board, row, name, own=row == own) for row in rows]
    if own and own not in rows:
        lines += ["⋯", _line(board, own, name, own=True)]
    return "\n".join(lines)


def score_text(board: Board, score: int) -> str:
    match board:
        case Board.WINS:
            return plural("{count} win", "{count} wins", count=score)
        case Board.STREAK:
            return plural("{count} day", "{count} days", count=score)
        case Board.PUZZLE:
            return plural("{count} star", "{count} stars", count=score)
    return plural("{count} point", "{count} points", count=score)


def entrant(entry: Entry, name: Namer) -> str:
    return _("*Anonymous*") if entry.name is None else say(name(entry.name))


def _own_place(found: Standings, asker: str | None) -> str:
    # A name never begins a line, where Discord could read "- " or "1. " in it as a list.
    if found.own is None and asker:
        # Translators: Don't begin with the name.
        return _("Not on this board: {name}", name=asker)
    if found.own is None:
        return _("You aren't on this board.")
    place, players = found.own.place, found.entrants
    if asker:
        # Translators: Don't begin with the name.
        return _("Place **{place}** of {players}: {name}", place=place, players=players, name=asker)
    return _("Your place: **{place}** of {players}", place=place, players=players)


def _id_of(choice: BoardChoice) -> str:
    if choice.day:
        return SHOW_DAY(choice.board, choice.day.toordinal(), choice.scope, choice.page)
    return SHOW_BOARD(choice.board, choice.period, choice.scope, choice.page, choice.period_chosen)


def _in_period(choice: BoardChoice, period: Period) -> BoardChoice:
    return replace(choice, period=period, period_chosen=True, day=None)


def _on_board(choice: BoardChoice, board: Board) -> BoardChoice:
    """Switch to another board, keeping the period only if the player chose it."""
    if choice.period_chosen or choice.period is not default_period(choice.board):
        return replace(choice, board=board, period_chosen=True)
    return replace(choice, board=board, period=default_period(board))


def _line(board: Board, row: Placing, name: Namer, *, own: bool) -> str:
    entry = row.entry
    mark = _OWN_MARK if own else ""
    medal = MEDALS.get(row.place) if entry.score and not current().spoken else None
    place = medal or f"`{row.place:>2}`"
    line = f"{mark}{place} {entrant(entry, name)} · {_result(board, entry)}"
    if row.at_par and current().spoken:
        return " · ".join([line, _("par or better")])
    return f"{line} {AT_PAR}" if row.at_par else line


def _result(board: Board, entry: Entry) -> str:
    score = score_text(board, entry.score)
    hinted, moves = divmod(entry.moves, HINTED)
    if hinted:
        # Translators: A board's row, so keep it short. The score is like "3 stars".
        return plural(
            "**{score}** in {count} move, with hints",
            "**{score}** in {count} moves, with hints",
            count=moves,
            score=score,
        )
    if moves and board is Board.DAILY:
        # Translators: {points} is "500 points". The last card went up at move {number}.
        return _("{points} by move {number}", points=f"**{score}**", number=moves)
    if moves:
        # Translators: A board's row, so keep it short. The score is like "3 stars".
        return plural(
            "**{score}** in {count} move", "**{score}** in {count} moves", count=moves, score=score
        )
    return f"**{score}**"
