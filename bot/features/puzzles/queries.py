"""Stores each day's puzzle."""

from datetime import date

from bot.kinds import Kind
from bot.store import days
from bot.store.engines import Connection, insert_if_new
from bot.store.records.games import DaysGame
from bot.store.schema import puzzles


async def settle_puzzle(db: Connection, day: date, proposed: DaysGame) -> DaysGame:
    """Store a day's puzzle unless it has one, and return the one that stands."""
    await insert_if_new(db, puzzles, {"day": day, **vars(proposed)})
    return await days.game_of(db, Kind.PUZZLE, day) or proposed
