"""A leaderboard's rows and menus."""

from dataclasses import replace
from datetime import date

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Menu, Option, Row
from bot.chat.start_buttons import DAILY, PUZZLE, RANKED
from bot.chat.text import Namer, counted, short_date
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
from bot.store.records import Board, Entry
from bot.store.scores import HINTED

OPEN_BOARD = Id[Board, Period, Scope, int]("board")
SHOW_BOARD = Id[Board, Period, Scope, int, bool]("board-view")
SHOW_BOARD_OLD = Id[Board, Period, Scope, int]("board-page")
OPEN_DAY = Id[Board, int]("board-day")
SHOW_DAY = Id[Board, int, Scope, int]("board-day-view")
"""Both take a day, as its ordinal."""

BOARDS = {
    Board.POINTS: ("Points", "Points from ranked games and each day's game"),
    Board.FORM: ("Form", f"Points from each player's last {FORM_GAMES} ranked games"),
    Board.DAILY: ("Daily", "Points from each day's game"),
    Board.PUZZLE: ("Puzzle", "Stars from each day's puzzle"),
    Board.WINS: ("Wins", "Wins in ranked games and each day's game"),
    Board.STREAK: ("Streak", "Days in each player's streak"),
}
PERIODS = {
    Period.ALL: "All time",
    Period.TODAY: "Today",
    Period.YESTERDAY: "Yesterday",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.LAST_MONTH: "Last month",
}
_NO_PERIOD = {Board.STREAK: "Running now", Board.FORM: f"Last {FORM_GAMES} games"}
"""What a board with no periods says in place of one."""
_GAME_BUTTONS = {Board.DAILY: DAILY, Board.PUZZLE: PUZZLE, Board.STREAK: PUZZLE}
SCOPES = {Scope.SERVER: "This server", Scope.GLOBAL: "Global"}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_UNITS = {
    Board.POINTS: "point",
    Board.DAILY: "point",
    Board.WINS: "win",
    Board.STREAK: "day",
    Board.FORM: "point",
    Board.PUZZLE: "star",
}
_OWN_MARK = "> "
"""Discord draws it as a bar in the margin, where it can't wrap."""


def board_text(choice: BoardChoice, found: Standings, name: Namer, asker: str | None) -> str:
    """`asker` is their name on a board that others can read, where "you" would mislead."""
    title, meaning = BOARDS[choice.board]
    days = short_date(choice.day) if choice.day else PERIODS[choice.period]
    period = _NO_PERIOD.get(choice.board, days)
    lines = [f"**{title} · {period} · {SCOPES[choice.scope]}**"]
    if found.rows:
        lines += [board_lines(choice.board, found, name), "", _own_place(found, asker)]
    else:
        lines.append("Nobody is on this board.")
    page = f" · Page {found.page + 1:,} of {found.pages:,}" if found.pages > 1 else ""
    lines.append(f"-# {meaning} · {counted(found.entrants, 'player')}{page}")
    if found.own_hidden:
        lines.append("-# Your name is hidden on global boards, so only you see this one.")
    return "\n".join(lines)


def board_controls(choice: BoardChoice, found: Standings, *, in_server: bool) -> list[Row]:
    top = replace(choice, page=0)
    boards = [
        Option(title, _id_of(_on_board(top, board)), meaning, chosen=board is choice.board)
        for board, (title, meaning) in BOARDS.items()
    ]
    chosen = None if choice.day else choice.period
    periods = [
        Option(label, _id_of(_in_period(top, period)), chosen=period is chosen)
        for period, label in PERIODS.items()
    ]
    rows: list[Row] = [Menu("Board", ids.MENU("board"), boards)]
    if choice.board.has_periods:
        rows.append(Menu("Period", ids.MENU("period"), periods))
    if found.pages > 1:
        back, on = (_id_of(replace(top, page=found.page + step)) for step in (-1, 1))
        first, last = found.page == 0, found.page + 1 == found.pages
        rows.append(
            [Button("Previous", back, enabled=not first), Button("Next", on, enabled=not last)]
        )
    other = Scope.GLOBAL if choice.scope is Scope.SERVER else Scope.SERVER
    scope = [Button(SCOPES[other], _id_of(replace(top, scope=other)))] if in_server else []
    return [*rows, [*scope, _GAME_BUTTONS.get(choice.board, RANKED)]]


def board_button(board: Board, day: date) -> Button:
    """Return the button that leads from a finished game, of this day, to its board."""
    if board in DAYS_BOARDS:
        return Button("Scores", OPEN_DAY(board, day.toordinal()))
    return Button("Scores", OPEN_BOARD(board, default_period(board), Scope.SERVER, 0))


def place_line(place: int, entrants: int, *, in_server: bool) -> str:
    if in_server:
        return f"Place **{place:,}** of {entrants:,} here."
    return f"Place **{place:,}** of {entrants:,} worldwide."


def board_lines(board: Board, standings: Standings, name: Namer, most_rows: int = PAGE_ROWS) -> str:
    """Write a page of rows, and the asker's own below them if it isn't among them."""
    own, rows = standings.own, standings.rows[:most_rows]
    lines = [_line(board, row, name, own=row == own) for row in rows]
    if own and own not in rows:
        lines += ["⋯", _line(board, own, name, own=True)]
    return "\n".join(lines)


def score_text(board: Board, score: int) -> str:
    return counted(score, _UNITS[board])


def entrant(entry: Entry, name: Namer) -> str:
    return "*Anonymous*" if entry.name is None else name(entry.name)


def _own_place(found: Standings, asker: str | None) -> str:
    # A name never begins a line, where Discord could read "- " or "1. " in it as a list.
    if found.own is None:
        return f"Not on this board: {asker}" if asker else "You aren't on this board."
    place = f"**{found.own.place:,}** of {found.entrants:,}"
    return f"Place {place}: {asker}" if asker else f"Your place: {place}"


def _id_of(choice: BoardChoice) -> str:
    if choice.day:
        return SHOW_DAY(choice.board, choice.day.toordinal(), choice.scope, choice.page)
    return SHOW_BOARD(choice.board, choice.period, choice.scope, choice.page, choice.period_chosen)


def _in_period(choice: BoardChoice, period: Period) -> BoardChoice:
    return replace(choice, period=period, period_chosen=True, day=None)


def _on_board(choice: BoardChoice, board: Board) -> BoardChoice:
    """A period that the player chose is kept. One that was only the default gives way."""
    if choice.period_chosen or choice.period is not default_period(choice.board):
        return replace(choice, board=board, period_chosen=True)
    return replace(choice, board=board, period=default_period(board))


def _line(board: Board, row: Placing, name: Namer, *, own: bool) -> str:
    entry = row.entry
    mark = _OWN_MARK if own else ""
    place = _MEDALS[row.place] if entry.score and row.place in _MEDALS else f"`{row.place:>2}`"
    return f"{mark}{place} {entrant(entry, name)} · {_result(board, entry)}"


def _result(board: Board, entry: Entry) -> str:
    score = score_text(board, entry.score)
    hinted, moves = divmod(entry.moves, HINTED)
    if hinted:
        return f"**{score}** in {counted(moves, 'move')}, with hints"
    return f"**{score}** in {counted(moves, 'move')}" if moves else f"**{score}**"
