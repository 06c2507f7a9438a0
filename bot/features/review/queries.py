"""Reads what a shared result needs to know of its challenge."""

import sqlalchemy as sa

from bot.store.engines import Connection
from bot.store.schema import challenges


async def is_between_two(db: Connection, challenge_id: str) -> bool:
    return bool(await db.scalar(sa.select(challenges.c.named).filter_by(id=challenge_id)))
