"""The note that a database is a backup, which it holds until the bot has made it safe to serve.

These queries suit every format, so a backup of an earlier release needs no upgrade first.
"""

import sqlalchemy as sa

from bot.store.engines import Connection, insert_if_new
from bot.store.schema import games, secrets

LAST_PLAYED = sa.select(sa.func.max(games.c.touched_at))

_NAME = "gone back in time"


async def note(db: Connection) -> None:
    await insert_if_new(db, secrets, {"name": _NAME, "value": ""})


async def is_noted(db: Connection) -> bool:
    return await db.scalar(sa.select(secrets.c.name).filter_by(name=_NAME)) is not None


async def take(db: Connection) -> bool:
    """Remove the note, and say if there was one. Other processes wait here for the transaction."""
    if db.dialect.name == "postgresql":
        await db.execute(sa.text("SET LOCAL lock_timeout = 0"))
    return bool((await db.execute(secrets.delete().filter_by(name=_NAME))).rowcount)
