"""Stores each day's deal."""

from datetime import date

from bot.store.engines import Connection, insert_if_new
from bot.store.schema import dailies
from solitaire.solver import Difficulty


async def settle_deal(
    db: Connection, day: date, proposed: int, difficulty: Difficulty = Difficulty.EASY
) -> None:
    """Store a day's deal unless it has one."""
    await insert_if_new(db, dailies, {"day": day, "deal": proposed, "difficulty": difficulty})
