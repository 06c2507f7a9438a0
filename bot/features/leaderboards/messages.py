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
    PAGE_ROWS,
    BoardChoice,
    Placing,
    Scope,
    Standings,
    default_period,
)
from bot.games.scoring import FORM_GAMES
from bot.store.records import Board, Entry

BOARDS = {
    Board.POINTS: ("Points", "Foundation points from ranked games and dailies"),
    Board.FORM: ("Form", f"Points from each player's last {FORM_GAMES} ranked games"),
    Board.DAILY: ("Daily", "Foundation points from dailies alone"),
    Board.PUZZLE: ("Puzzle", "Stars from each day's puzzle"),
    Board.WINS: ("Wins", "Ranked games and dailies won"),
    Board.STREAK: ("Streak", "Days in a row with the daily played or the puzzle solved"),
}
PERIODS = {
    Period.ALL: "All time",
    Period.TODAY: "Today",
    Period.YESTERDAY: "Yesterday",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.LAST_MONTH: "Last month",
}
_STANDING = {Board.STREAK: "Running now", Board.FORM: f"Last {FORM_GAMES} games"}
"""What a board with no periods says in place of one."""
_WAYS_ON = {Board.DAILY: DAILY, Board.PUZZLE: PUZZLE, Board.STREAK: DAILY}
SCOPES = {Scope.SERVER: "This server", Scope.GLOBAL: "Global"}


OPEN_BOARD = Id[Board, Period, Scope, int]("board")
SHOW_BOARD = Id[Board, Period, Scope, int, bool]("board-view")
SHOW_BOARD_OLD = Id[Board, Period, Scope, int]("board-page")

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_UNITS = {
    Board.POINTS: "point",
    Board.DAILY: "point",
    Board.WINS: "win",
    Board.STREAK: "day",
    Board.FORM: "point",
    Board.PUZZLE: "star",
}
_EMPTY = {Board.DAILY: "Nobody here has played it.", Board.PUZZLE: "Nobody here has solved it."}
_OWN_MARK = "> "
"""Discord draws it as a bar in the margin, where it can't wrap."""


def board_text(question: BoardChoice, found: Standings, name: Namer, asker: str | None) -> str:
    """`asker` is their name on a board that others can read, where "you" would mislead."""
    title, meaning = BOARDS[question.board]
    period = _STANDING.get(question.board) or PERIODS[question.period]
    lines = [f"**{title} · {period} · {SCOPES[question.scope]}**"]
    if found.rows:
        lines += [board_lines(question.board, found, name), "", _own_place(found, asker)]
    else:
        lines.append("Nobody is on this board.")
    page = f" · Page {found.page + 1:,} of {found.pages:,}" if found.pages > 1 else ""
    lines.append(f"-# {meaning} · {counted(found.entrants, 'player')}{page}")
    if found.own_hidden:
        lines.append("-# Your name is hidden on global boards, so only you see this one.")
    return "\n".join(lines)


def board_controls(question: BoardChoice, found: Standings, *, in_server: bool) -> list[Row]:
    top = replace(question, page=0)
    boards = [
        Option(title, _id_of(_on_board(top, board)), meaning, chosen=board is question.board)
        for board, (title, meaning) in BOARDS.items()
    ]
    periods = [
        Option(label, _id_of(_in_period(top, period)), chosen=period is question.period)
        for period, label in PERIODS.items()
    ]
    buttons = []
    if found.pages > 1:
        page = found.page
        buttons += [
            Button("Previous", _id_of(replace(top, page=page - 1)), enabled=page > 0),
            Button("Next", _id_of(replace(top, page=page + 1)), enabled=page + 1 < found.pages),
        ]
    if in_server:
        other = Scope.GLOBAL if question.scope is Scope.SERVER else Scope.SERVER
        buttons.append(Button(SCOPES[other], _id_of(replace(top, scope=other))))
    buttons.append(_WAYS_ON.get(question.board, RANKED))
    menus = [Menu("Board", ids.MENU("board"), boards)]
    if question.board.has_periods:
        menus.append(Menu("Period", ids.MENU("period"), periods))
    return [*menus, buttons]


def board_lines(board: Board, standings: Standings, name: Namer, most_rows: int = PAGE_ROWS) -> str:
    """A page of rows, and the asker's own below them if it isn't among them."""
    own, rows = standings.own, standings.rows[:most_rows]
    lines = [_line(board, row, name, own=row == own) for row in rows]
    if own and own not in rows:
        lines += ["⋯", _line(board, own, name, own=True)]
    return "\n".join(lines)


def day_standings(
    board: Board,
    day: date,
    standings: Standings,
    name: Namer,
    title: str = "Standings",
    most_rows: int = PAGE_ROWS,
) -> str:
    """One day's daily or puzzle board, under a heading. A row may take 112 characters."""
    heading = f"**{title} · {short_date(day)}**"
    if not standings.entrants:
        return f"{heading}\n{_EMPTY[board]}"
    rows = board_lines(board, standings, name, most_rows)
    return f"{heading} · {counted(standings.entrants, 'player')}\n{rows}".rstrip()


def entrant(entry: Entry, name: Namer) -> str:
    return "*Anonymous*" if entry.name is None else name(entry.name)


def _own_place(found: Standings, asker: str | None) -> str:
    # A name never begins a line, where Discord could read "- " or "1. " in it as a list.
    if found.own is None:
        return f"Not on this board: {asker}" if asker else "You aren't on this board."
    place = f"**{found.own.place:,}** of {found.entrants:,}"
    return f"Place {place}: {asker}" if asker else f"Your place: {place}"


def _id_of(question: BoardChoice) -> str:
    return SHOW_BOARD(
        question.board, question.period, question.scope, question.page, question.period_chosen
    )


def _in_period(question: BoardChoice, period: Period) -> BoardChoice:
    return replace(question, period=period, period_chosen=True)


def _on_board(question: BoardChoice, board: Board) -> BoardChoice:
    """A period that the player chose is kept. One that was only the default gives way."""
    if question.period_chosen or question.period is not default_period(question.board):
        return replace(question, board=board, period_chosen=True)
    return replace(question, board=board, period=default_period(board))


def _line(board: Board, row: Placing, name: Namer, *, own: bool) -> str:
    entry = row.entry
    mark = _OWN_MARK if own else ""
    place = _MEDALS[row.place] if entry.score and row.place in _MEDALS else f"`{row.place:>2}`"
    score = counted(entry.score, _UNITS[board])
    moves = f" in {counted(entry.moves, 'move')}" if entry.moves else ""
    return f"{mark}{place} {entrant(entry, name)} · **{score}**{moves}"
