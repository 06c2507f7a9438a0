"""A leaderboard's rows, as they appear wherever one is shown."""

from datetime import date

from bot.chat.message import Panel
from bot.chat.text import Namer, counted, short_date
from bot.play.standings import PAGE_ROWS, Row, Standings
from bot.store.records import Board
from bot.store.scores import Entry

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


def daily_panel(day: date, standings: Standings, name: Namer, title: str = "Standings") -> Panel:
    """As an embed, which not everyone sees. Prefer `day_standings`."""
    return Panel(
        f"{title} · {short_date(day)}",
        board_lines(Board.DAILY, standings, name) or _EMPTY[Board.DAILY],
        counted(standings.entrants, "player") if standings.entrants else None,
    )


def entrant(entry: Entry, name: Namer) -> str:
    return "*Anonymous*" if entry.name is None else name(entry.name)


def _line(board: Board, row: Row, name: Namer, *, own: bool) -> str:
    entry = row.entry
    mark = _OWN_MARK if own else ""
    place = _MEDALS[row.place] if entry.score and row.place in _MEDALS else f"`{row.place:>2}`"
    score = counted(entry.score, _UNITS[board])
    moves = f" in {counted(entry.moves, 'move')}" if entry.moves else ""
    return f"{mark}{place} {entrant(entry, name)} · **{score}**{moves}"
