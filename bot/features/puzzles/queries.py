"""Queries on each day's puzzle."""

from datetime import date

from bot.store.engines import Connection, insert_if_new
from bot.store.records import DaysGame
from bot.store.schema import puzzles


async def puzzle(db: Connection, day: date) -> DaysGame | None:
    row = (await db.execute(puzzles.select().filter_by(day=day))).first()
    return None if row is None else DaysGame(row.number, row.difficulty, row.par)


async def settle_puzzle(db: Connection, day: date, proposed: DaysGame) -> DaysGame:
    """Store a day's puzzle unless it has one, and return the one that stands."""
    await insert_if_new(db, puzzles, {"day": day, **vars(proposed)})
    return await puzzle(db, day) or proposed
