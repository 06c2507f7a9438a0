"""Runs migrations on the bot's own connection, or from the shell on DATABASE_URL."""

import asyncio
from contextlib import aclosing

import sqlalchemy as sa
from alembic import context

from bot.settings import load_settings
from bot.store.database import Database
from bot.store.schema import metadata
from bot.store.upgrade import migrating


def migrate(connection: sa.Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


async def migrate_from_shell() -> None:
    url = load_settings().database_url.get_secret_value()
    async with aclosing(Database(url)) as database, migrating(database) as db:
        await db.run_sync(migrate)


if connection := context.config.attributes.get("connection"):
    migrate(connection)
else:
    asyncio.run(migrate_from_shell())
