"""Queries on the daily deals and what guards them."""

from datetime import date

import sqlalchemy as sa

from bot.store.engines import Connection, insert_if_new
from bot.store.schema import dailies, secrets, spent_attempts


async def deal(db: Connection, day: date) -> int | None:
    number: int | None = await db.scalar(sa.select(dailies.c.deal).where(dailies.c.day == day))
    return number


async def settle_deal(db: Connection, day: date, proposed: int) -> int:
    """Store a day's deal unless it has one, and return the one that stands."""
    await insert_if_new(db, dailies, {"day": day, "deal": proposed})
    return await deal(db, day) or proposed


async def settle_secret(db: Connection, name: str, proposed: str) -> str:
    """Store a secret unless there is one of that name, and return the one that stands."""
    await insert_if_new(db, secrets, {"name": name, "value": proposed})
    return await db.scalar(sa.select(secrets.c.value).where(secrets.c.name == name)) or proposed


async def mark_spent(db: Connection, day: date, mark: str) -> None:
    await insert_if_new(db, spent_attempts, {"day": day, "mark": mark})


async def is_spent(db: Connection, day: date, mark: str) -> bool:
    query = spent_attempts.select().filter_by(day=day, mark=mark)
    return (await db.execute(query)).first() is not None


async def forget_spent(db: Connection, through: date) -> None:
    await db.execute(spent_attempts.delete().where(spent_attempts.c.day <= through))
