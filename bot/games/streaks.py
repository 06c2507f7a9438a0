"""Counts the days in a row on which a player has played."""

from collections.abc import Sequence
from datetime import date

from bot.clock import DAY
from bot.store import games, players
from bot.store.engines import Connection
from bot.store.records import Streak


def streak_of(days: Sequence[date]) -> Streak:
    streak = Streak()
    for day in days:
        length = streak.length + 1 if streak.last_day == day - DAY else 1
        streak = Streak(length, day, max(streak.best, length))
    return streak


def running_length(streak: Streak, today: date) -> int:
    """A streak lives on until a whole day has been missed."""
    return streak.length if streak.last_day and streak.last_day >= today - DAY else 0


async def count_streak(db: Connection, player_id: int) -> None:
    # Counted afresh, because after midnight today's first move may come before yesterday's.
    await players.set_streak(db, player_id, streak_of(await games.days_played(db, player_id)))
