"""The leaderboards."""

from enum import StrEnum


class Board(StrEnum):
    POINTS = "points"
    DAILY = "daily"
    WINS = "wins"
    STREAK = "streak"
    FORM = "form"
    PUZZLE = "puzzle"

    @property
    def has_periods(self) -> bool:
        """Streaks and form are ranked only as they stand."""
        return self not in (Board.STREAK, Board.FORM)
