"""Connects to SQLite or PostgreSQL. How the two differ is settled here."""

import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.errors import StoreError
from bot.store.pool import FairPool
from bot.store.sqlite import SqliteFile

Connection = AsyncConnection
"""For services, which pass connections on but may not import SQLAlchemy."""

PATIENCE_SECONDS = 5
"""How long to wait for a lock, a connection or a server before telling the player."""
STATEMENT_SECONDS = 30
_LAST_PORT = 65_535
_SQLITE_READERS = 4
_POSTGRESQL_CONNECTIONS = 5
"""For reading, and as many again for writing."""
_URL_FORMS = "sqlite:///games.db or postgresql://user:password@host/database"


class Engines(NamedTuple):
    readers: FairPool
    """They run each statement by itself, outside any transaction."""
    writers: FairPool
    location: str
    """Where the database is, without its password."""
    file: Path | None
    failures: tuple[type[Exception], ...]
    """The driver's own errors, which SQLAlchemy may let through unwrapped."""
    for_upkeep: Callable[[], "Engines"]
    """Makes other connections to the same database, with no time limit on a statement."""


def connect(url: str) -> Engines:
    """Engines for a plain database URL. Nothing is opened until they are used."""
    try:
        parsed = sa.make_url(url)
    except (ArgumentError, ValueError):
        raise StoreError(f"That is not a database URL. It should look like {_URL_FORMS}.") from None
    match parsed.get_backend_name():
        case "sqlite" if parsed.database and parsed.database != ":memory:":
            path = Path(parsed.database).expanduser().resolve()
            return _sqlite(SqliteFile(path, PATIENCE_SECONDS))
        case "postgres" | "postgresql":
            return _postgresql(parsed.set(drivername="postgresql"), STATEMENT_SECONDS)
    raise StoreError(f"A database URL must name a SQLite file or PostgreSQL, as in {_URL_FORMS}.")


def insert(db: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


async def insert_if_new(db: Connection, table: sa.Table, row: dict[str, Any]) -> bool:
    """Add a row unless a unique constraint stands in its way, and say whether it was added."""
    return bool((await db.execute(insert(db, table).on_conflict_do_nothing(), row)).rowcount)


async def upsert(
    db: Connection, table: sa.Table, key: dict[str, Any], columns: dict[str, Any]
) -> None:
    """Set these columns in the row with this primary key, adding the row if there is none."""
    query = insert(db, table).on_conflict_do_update(index_elements=table.primary_key, set_=columns)
    await db.execute(query, key | columns)


async def lock_rows(db: Connection, query: sa.Executable, parameters: dict[str, Any]) -> None:
    """Run a query that is only `FOR UPDATE`, unless on SQLite, whose writer holds the one lock."""
    if db.dialect.name != "sqlite":
        await db.execute(query, parameters)


def _sqlite(file: SqliteFile) -> Engines:
    readers = _pool(file.engine, _SQLITE_READERS, writes=False)
    # SQLite has one writer at a time. Queueing for one connection is fairer than polling its lock.
    writers = _pool(file.engine, 1, writes=True)
    failures = (sqlite3.Error,)
    return Engines(readers, writers, str(file.path), file.path, failures, lambda: _sqlite(file))


def _postgresql(url: sa.URL, time_limit: int | None) -> Engines:
    if "@" in (url.host or ""):  # The rest of the password would be logged as the host's name.
        raise StoreError("In a database URL, write an @ in the password as %40.")
    if not 0 <= (url.port or 0) <= _LAST_PORT:
        raise StoreError(f"A database URL's port can't be above {_LAST_PORT}.")
    if "channel_binding" in url.query:
        raise StoreError("Take channel_binding out of the database URL: asyncpg doesn't offer it.")
    try:
        from bot.store.postgresql import FAILURES, engine_for
    except ImportError:
        raise StoreError("PostgreSQL needs this program's `postgres` extra installed.") from None

    # Some services add this hint for other programs, and the server would refuse it.
    address = url.difference_update_query(["pgbouncer"]).render_as_string(hide_password=False)
    engine = partial(engine_for, address, PATIENCE_SECONDS, time_limit)
    readers = _pool(engine, _POSTGRESQL_CONNECTIONS, writes=False)
    writers = _pool(engine, _POSTGRESQL_CONNECTIONS, writes=True)
    location = url.set(query={}).render_as_string(hide_password=True)
    return Engines(readers, writers, location, None, FAILURES, lambda: _postgresql(url, None))


def _pool(engine: Callable[..., AsyncEngine], size: int, *, writes: bool) -> FairPool:
    return FairPool(engine(size, writes=writes), size, PATIENCE_SECONDS)
