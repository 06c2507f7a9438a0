"""A leaderboard's rows, as they appear wherever one is shown."""

from datetime import date

from bot.chat.message import Panel
from bot.chat.text import Namer, counted, short_date
from bot.play.standings import Row, Standings
from bot.store.records import Board
from bot.store.scores import Entry

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_UNITS = {Board.POINTS: "point", Board.DAILY: "point", Board.WINS: "win", Board.STREAK: "day"}


def board_lines(board: Board, standings: Standings, name: Namer) -> str:
    """A page of rows, and the asker's own below them if it isn't among them."""
    own = standings.own
    lines = [_line(board, row, name, own=row == own) for row in standings.rows]
    if own and own not in standings.rows:
        lines += ["⋯", _line(board, own, name, own=True)]
    return "\n".join(lines)


def daily_panel(day: date, standings: Standings, name: Namer, title: str = "Standings") -> Panel:
    return Panel(
        f"{title} · {short_date(day)}",
        board_lines(Board.DAILY, standings, name) or "Nobody here has played it.",
        counted(standings.entrants, "player") if standings.entrants else None,
    )


def entrant(entry: Entry, name: Namer) -> str:
    return "*Anonymous*" if entry.name is None else name(entry.name)


def _line(board: Board, row: Row, name: Namer, *, own: bool) -> str:
    entry = row.entry
    place = _MEDALS[row.place] if entry.score and row.place in _MEDALS else f"`{row.place:>2}`"
    moves = f" in {counted(entry.moves, 'move')}" if entry.moves else ""
    you = " ← **you**" if own else ""
    return f"{place} {entrant(entry, name)} · **{counted(entry.score, _UNITS[board])}**{moves}{you}"
