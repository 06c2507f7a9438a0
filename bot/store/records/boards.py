"""The leaderboards."""

from enum import StrEnum


class Board(StrEnum):
    POINTS = "points"
    DAILY = "daily"
    WINS = "wins"
    STREAK = "streak"
