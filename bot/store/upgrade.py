"""Brings a database to this release's format."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from enum import Enum, auto
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

import migrations
from bot.store import failures, files, gone_back
from bot.store.database import Database
from bot.store.engines import Connection
from bot.store.errors import StoreError, Unavailable
from bot.store.schema import metadata

MIGRATIONS = str(Path(migrations.__file__).parent)
_MIGRATION_LOCK = 40_52_000
"""The key of PostgreSQL's advisory lock. Any number serves, if every process uses the same."""
_WAL_PATIENCE_SECONDS = 5
_VERSION_TABLE = "alembic_version"
_IN_EVERY_FORMAT = {_VERSION_TABLE, "dailies", "games", "players", "secrets"}
_SCHEMA_VERSION = sa.text("PRAGMA schema_version")
_JOURNAL_MODE = sa.text("PRAGMA journal_mode")


class Format(Enum):
    EMPTY = auto()
    OLDER = auto()
    CURRENT = auto()


async def upgrade(database: Database) -> Format:
    """Apply all missing migrations or none, and return the format that was found.

    A SQLite file that isn't in WAL mode is a backup. That is noted before the mode is turned on.
    """
    if (file := database.file) and not files.size(file):
        files.require_writable(file)
        await _use_write_ahead_log(database)  # So that a new file never looks like a backup.
    async with migrating(database) as db:
        found = await db.run_sync(_migrate, database.location)
        if file and found is not Format.EMPTY and await db.scalar(_JOURNAL_MODE) != "wal":
            await gone_back.note(db)
    if file:  # This rewrites the file's header, so it waits until the file is known to be ours.
        await _use_write_ahead_log(database)
    return found


def migrating(database: Database) -> AbstractAsyncContextManager[Connection]:
    """A transaction in which tables may be changed, by one process at a time."""
    if database.file is None:
        return _migrating_postgresql(database)
    files.require_writable(database.file)
    return _migrating_sqlite(database)


@asynccontextmanager
async def _migrating_postgresql(database: Database) -> AsyncIterator[Connection]:
    async with database.for_upkeep() as own, own.writing() as db:
        await db.execute(sa.text("SET LOCAL statement_timeout = 0"))
        # Processes that start together take turns, with more patience than a tap has.
        await db.execute(sa.text("SET LOCAL lock_timeout = 0"))
        await db.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield db


@asynccontextmanager
async def _migrating_sqlite(database: Database) -> AsyncIterator[Connection]:
    """Turn foreign keys off, since SQLite alters a table by dropping it, which would cascade.

    That can only be done outside a transaction.
    """
    async with database.reading() as db:
        try:
            await db.execute(sa.text("PRAGMA foreign_keys = OFF"))
            await db.execute(sa.text("BEGIN IMMEDIATE"))
            before = await db.scalar(_SCHEMA_VERSION)
            yield db
            if await db.scalar(_SCHEMA_VERSION) != before:
                await _require_no_orphans(db)
            await db.commit()
        finally:
            # Closing it rolls back a failure, and keeps it out of the pool.
            await db.invalidate()


async def _use_write_ahead_log(database: Database) -> None:
    """Turn on WAL mode, waiting for another starting bot's lock, which SQLite itself doesn't."""
    deadline = time.monotonic() + _WAL_PATIENCE_SECONDS
    while True:
        try:
            async with database.reading() as db:
                await db.execute(sa.text("PRAGMA journal_mode = WAL"))
            return
        except Unavailable:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(0.05)


async def _require_no_orphans(db: Connection) -> None:
    if table := await db.scalar(sa.text("PRAGMA foreign_key_check")):
        raise StoreError(f"The upgrade would leave {table} without an owner, so it was undone.")


@cache
def _formats(folder: str) -> list[str]:
    """List the formats that the migrations in a folder lead to, the newest first."""
    return [it.revision for it in ScriptDirectory(folder).walk_revisions()]


def _migrate(db: sa.Connection, location: str) -> Format:
    found = format_of(db, location)
    if found is not Format.CURRENT:
        config = Config(attributes={"connection": db})
        # Alembic reads a lone % as the start of a variable.
        config.set_main_option("script_location", MIGRATIONS.replace("%", "%%"))
        command.upgrade(config, "head")
    return found


def format_of(db: sa.Connection, location: str) -> Format:
    """Fail if the database is another program's or a newer release's, or has lost a table."""
    tables = set(sa.inspect(db).get_table_names())
    # Services put tables of their own in a new PostgreSQL database, so only a clash counts there.
    taken = tables if db.dialect.name == "sqlite" else tables & {_VERSION_TABLE, *metadata.tables}
    if not taken:
        return Format.EMPTY
    revisions = MigrationContext.configure(db).get_current_heads()
    if len(revisions) != 1 or not tables >= _IN_EVERY_FORMAT:
        raise StoreError(
            f"The database at {location} belongs to another program: it has a table named "
            f"{min(taken)}, but not this bot's tables. It was left untouched."
        )
    (revision,) = revisions
    if revision not in (known := _formats(MIGRATIONS)):
        raise StoreError(
            f"The database at {location} is from a newer release (format {revision}), and was left "
            "untouched. Upgrade Forty Thieves, or restore a backup made by this release."
        )
    if revision != known[0]:
        return Format.OLDER
    if missing := metadata.tables.keys() - tables:
        raise failures.damaged(location, f"its table {min(missing)} is missing")
    return Format.CURRENT
