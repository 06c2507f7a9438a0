"""Decides whether a database is fit to be served, without changing a byte of it."""

import asyncio
import sqlite3
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import failures, files
from bot.store.database import Database
from bot.store.errors import Damaged, StoreError
from bot.store.schema import metadata
from bot.store.upgrade import Format, format_of

_ENCODINGS = ("UTF8", "SQL_ASCII")
"""The second stores whatever bytes it is given."""
_MAY_CREATE = sa.text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
_READ_ONLY_TABLES = sa.text(
    "SELECT name FROM unnest(CAST(:ours AS text[])) AS name,"
    " unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS privilege"
    " WHERE NOT has_table_privilege(to_regclass(name), privilege)"
)


async def examine(database: Database) -> Format:
    """Fail if the database is damaged, is another program's, or can't store all that it must.

    On SQLite, call it before the database is first used. See `files.has_stray_log`.
    """
    if database.file:
        if sqlite3.sqlite_version_info < (3, 35):  # For RETURNING and DROP COLUMN.
            raise StoreError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35. "
                "Install it with a newer Python, as `uv tool install --managed-python .` does."
            )
        files.require_writable(database.file)
        try:
            return await asyncio.to_thread(examine_file, database.file)
        except Damaged:
            # An idle file is read with no lock, so a bot that starts meanwhile can make it look so.
            return await asyncio.to_thread(examine_file, database.file)
    async with database.reading() as db:
        encoding = await db.scalar(sa.text("SHOW server_encoding"))
    if encoding not in _ENCODINGS:
        raise StoreError(
            f"The database at {database.location} has the encoding {encoding}, which can't store "
            "every player's name. Create one with UTF8. If this one holds games, `transfer` them."
        )
    return await examine_server(database)


async def examine_server(database: Database) -> Format:
    """Return a PostgreSQL database's format, if it is this program's and its user may change it."""
    location = database.location
    async with database.writing() as db:
        found = await db.run_sync(format_of, location)
        if found is not Format.CURRENT and not await db.scalar(_MAY_CREATE):
            problem = "create tables"
        elif table := await db.scalar(_READ_ONLY_TABLES, {"ours": list(metadata.tables)}):
            problem = f"change the table {table}"
        else:
            return found
    raise StoreError(f"At {location}, this user may not {problem}. Make it the database's owner.")


def examine_file(file: Path, *, ignore_log: bool = False) -> Format:
    """Read all of a SQLite file, and return its format if it is whole and is this program's."""
    if not file.exists():
        return Format.EMPTY
    if not ignore_log and files.has_stray_log(file):
        raise Damaged(
            f"A backup was copied to {file}, but the old database's -wal file is still beside it. "
            f"The two must not be mixed. To finish restoring, run: forty-thieves restore {file}"
        )
    try:
        with files.read_only(file, ignore_log=ignore_log) as db:
            found = format_of(db, str(file))
            if db.scalar(sa.text("PRAGMA integrity_check(1)")) != "ok":
                raise failures.damaged(str(file), "it fails SQLite's integrity check")
            return found
    except exc.DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY_ROLLBACK:
            return Format.OLDER  # A migration was cut short. The next one undoes it first.
        raise failures.unavailable(error, str(file)) from None
