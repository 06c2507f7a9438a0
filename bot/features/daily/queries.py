"""Queries on each day's deal."""

from datetime import date

import sqlalchemy as sa

from bot.store.engines import Connection, insert_if_new
from bot.store.records import DaysGame
from bot.store.schema import dailies
from solitaire.solver import Difficulty


async def deal(db: Connection, day: date) -> int | None:
    number: int | None = await db.scalar(sa.select(dailies.c.deal).where(dailies.c.day == day))
    return number


async def settle_deal(
    db: Connection, day: date, proposed: int, difficulty: Difficulty = Difficulty.EASY
) -> int:
    """Store a day's deal unless it has one, and return the one that stands."""
    await insert_if_new(db, dailies, {"day": day, "deal": proposed, "difficulty": difficulty})
    return await deal(db, day) or proposed


async def daily(db: Connection, day: date) -> DaysGame | None:
    row = (await db.execute(dailies.select().filter_by(day=day))).first()
    return None if row is None else DaysGame(row.deal, row.difficulty)
