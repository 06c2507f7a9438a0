"""Queries on the days' closing times, on attempts that are spent, and on the bot's secrets."""

from datetime import date, datetime

import sqlalchemy as sa

from bot.store.engines import Connection, insert_if_new
from bot.store.schema import days, secrets, spent_attempts


async def closings(db: Connection) -> dict[date, datetime]:
    return {row.day: row.closes_at for row in await db.execute(days.select())}


async def settle_closing(db: Connection, day: date, proposed: datetime) -> datetime:
    """Store a day's closing time unless it has one, and return the one that stands."""
    await insert_if_new(db, days, {"day": day, "closes_at": proposed})
    return await db.scalar(sa.select(days.c.closes_at).filter_by(day=day)) or proposed


async def settle_secret(db: Connection, name: str, proposed: str) -> str:
    """Store a secret unless there is one of that name, and return the one that stands."""
    await insert_if_new(db, secrets, {"name": name, "value": proposed})
    return await db.scalar(sa.select(secrets.c.value).where(secrets.c.name == name)) or proposed


async def mark_spent(db: Connection, day: date, mark: str) -> None:
    await insert_if_new(db, spent_attempts, {"day": day, "mark": mark})


async def is_spent(db: Connection, day: date, mark: str) -> bool:
    query = spent_attempts.select().filter_by(mark=mark)
    return (await db.execute(query)).first() is not None


async def forget_spent(db: Connection, through: date) -> None:
    await db.execute(spent_attempts.delete().where(spent_attempts.c.day <= through))
