"""Whether a database is a backup that has yet to be made safe, and from when.

These queries suit every format, so a backup of an earlier release needs no upgrade first.
"""

from datetime import datetime

import sqlalchemy as sa

from bot.store.engines import Connection, insert_if_new, upsert
from bot.store.schema import games, secrets

LAST_PLAYED = sa.select(sa.func.max(games.c.touched_at))

_NAME = "gone back in time"
_LAST_SERVED = "last served"


async def note(db: Connection) -> None:
    """Note that the database is a backup."""
    await insert_if_new(db, secrets, {"name": _NAME, "value": ""})


async def is_noted(db: Connection) -> bool:
    return await db.scalar(sa.select(secrets.c.name).filter_by(name=_NAME)) is not None


async def take(db: Connection) -> bool:
    """Remove the note, and say if there was one. Other processes wait here for the transaction."""
    if db.dialect.name == "postgresql":
        await db.execute(sa.text("SET LOCAL lock_timeout = 0"))
    return bool((await db.execute(secrets.delete().filter_by(name=_NAME))).rowcount)


async def set_last_served(db: Connection, now: datetime) -> None:
    await upsert(db, secrets, {"name": _LAST_SERVED}, {"value": now.isoformat()})


async def last_served(db: Connection) -> datetime | None:
    """Return the latest time that the database is known to have seen."""
    noted = await db.scalar(sa.select(secrets.c.value).filter_by(name=_LAST_SERVED))
    times = await db.scalar(LAST_PLAYED), noted and datetime.fromisoformat(noted)
    return max(filter(None, times), default=None)
