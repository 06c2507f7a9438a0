"""Runs migrations on the bot's own connection, or from the shell on DATABASE_URL."""

import asyncio

import sqlalchemy as sa
from alembic import context

from bot.settings import load_settings
from bot.store.database import Database
from bot.store.schema import metadata


def migrate(connection: sa.Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


async def migrate_from_shell() -> None:
    database = Database(load_settings().database_url.get_secret_value())
    async with database.writing() as db:
        await db.run_sync(migrate)
    await database.aclose()


if connection := context.config.attributes.get("connection"):
    migrate(connection)
else:
    asyncio.run(migrate_from_shell())
