"""Brings a database to this release's format."""

import os
from enum import Enum, auto

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.store.database import Database
from bot.store.errors import StoreError

_MIGRATION_LOCK = 40_52_000
"""The key of PostgreSQL's advisory lock. Any number serves, if every process uses the same."""


class Format(Enum):
    EMPTY = auto()
    OLDER = auto()
    CURRENT = auto()


async def upgrade(database: Database, *, migrations: str = "migrations:.") -> Format:
    """Apply all missing migrations or none, and return the format that was found."""
    async with database.writing() as db:
        if database.file is None:
            # Processes that start together take turns, however long the first one needs.
            await db.execute(sa.text("SET LOCAL lock_timeout = 0"))
            await db.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        found = await db.run_sync(_migrate, _config(migrations))
    if database.file is not None:
        # This rewrites the file's header, so it waits until the file is known to be ours.
        async with database.reading() as db:
            await db.execute(sa.text("PRAGMA journal_mode = WAL"))
    return found


async def inspect_format(database: Database) -> Format:
    """The database's format. This changes nothing, but fails if nothing could be changed."""
    if (file := database.file) and not file.exists():
        if not os.access(file.parent, os.W_OK):
            raise StoreError(f"Can't create {file}: its folder is missing or read-only.")
        return Format.EMPTY
    async with database.writing() as db:
        return await db.run_sync(_format, _config("migrations:."))


def _config(migrations: str) -> Config:
    config = Config()
    config.set_main_option("script_location", migrations)
    return config


def _migrate(db: sa.Connection, config: Config) -> Format:
    found = _format(db, config)
    if found is not Format.CURRENT:
        config.attributes["connection"] = db
        command.upgrade(config, "head")
    return found


def _format(db: sa.Connection, config: Config) -> Format:
    scripts = ScriptDirectory.from_config(config)
    revision = MigrationContext.configure(db).get_current_revision()
    if revision is None:
        return Format.EMPTY
    if revision not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError(
            f"The database is from a newer release (format {revision}), and was left untouched. "
            "Upgrade Forty Thieves, or restore a backup made by this release."
        )
    return Format.CURRENT if revision == scripts.get_current_head() else Format.OLDER
