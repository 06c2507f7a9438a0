"""Connects to SQLite or PostgreSQL. How the two differ is settled here."""

import sqlite3
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.errors import StoreError

Connection = AsyncConnection

_PATIENCE_SECONDS = 5
"""How long to wait for a lock, a connection or a server before telling the player."""
_STATEMENT_SECONDS = 30
_LAST_PORT = 65_535
_SQLITE_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "secure_delete = ON",
    "cache_size = -512",  # In KiB, for each connection. The system caches the file once for all.
)
_SQLITE_BEGIN = "BEGIN IMMEDIATE"
_URL_FORMS = "sqlite:///games.db or postgresql://user:password@host/database"


class Engines(NamedTuple):
    reader: AsyncEngine
    """Runs each statement by itself, outside any transaction."""
    writer: AsyncEngine
    location: str
    """Where the database is, without its password."""
    file: Path | None
    failures: tuple[type[Exception], ...]
    """The driver's own errors, which SQLAlchemy may let through unwrapped."""


def connect(url: str, *, time_limit: bool = True) -> Engines:
    """Engines for a plain database URL. Nothing is opened until they are used."""
    try:
        parsed = sa.make_url(url)
    except (ArgumentError, ValueError):
        raise StoreError(f"That is not a database URL. It should look like {_URL_FORMS}.") from None
    match parsed.get_backend_name():
        case "sqlite" if parsed.database and parsed.database != ":memory:":
            return _sqlite(Path(parsed.database).expanduser().resolve())
        case "postgres" | "postgresql":
            return _postgresql(parsed.set(drivername="postgresql"), time_limit)
    raise StoreError(f"A database URL must name a SQLite file or PostgreSQL, as in {_URL_FORMS}.")


def insert(db: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


async def insert_if_new(db: Connection, table: sa.Table, row: dict[str, Any]) -> bool:
    """Add a row unless a unique constraint stands in its way, and say whether it was added."""
    return bool((await db.execute(insert(db, table).on_conflict_do_nothing(), row)).rowcount)


async def lock_rows(db: Connection, query: sa.Executable, parameters: dict[str, Any]) -> None:
    """Run a query that is only `FOR UPDATE`, unless on SQLite, whose writer holds the one lock."""
    if db.dialect.name != "sqlite":
        await db.execute(query, parameters)


def _engine(url: sa.URL | str, **options: Any) -> AsyncEngine:
    # Parameters hold secret deals, so errors must not quote them.
    return create_async_engine(
        url, hide_parameters=True, max_overflow=0, pool_timeout=_PATIENCE_SECONDS, **options
    )


def _sqlite(file: Path) -> Engines:
    url = sa.URL.create("sqlite+aiosqlite", database=str(file))
    # Left to itself the driver begins too late, and lets half of a failed migration stand.
    options = {"connect_args": {"timeout": _PATIENCE_SECONDS, "isolation_level": None}}
    reader = _engine(url, pool_size=4, isolation_level="AUTOCOMMIT", **options)
    # SQLite has one writer at a time. Queueing for one connection is fairer than polling its lock.
    writer = _engine(url, pool_size=1, **options)

    def configure(connection: Any, _: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.cursor().execute(f"PRAGMA {pragma}")

    def begin(db: sa.Connection) -> None:
        db.exec_driver_sql(_SQLITE_BEGIN)

    for engine in (reader, writer):
        sa.event.listen(engine.sync_engine, "connect", configure)
    sa.event.listen(writer.sync_engine, "begin", begin)
    return Engines(reader, writer, str(file), file, (sqlite3.Error,))


def _postgresql(url: sa.URL, time_limit: bool) -> Engines:
    if "@" in (url.host or ""):  # The rest of the password would be logged as the host's name.
        raise StoreError("In a database URL, write an @ in the password as %40.")
    if not 0 <= (url.port or 0) <= _LAST_PORT:
        raise StoreError(f"A database URL's port can't be above {_LAST_PORT}.")
    if "channel_binding" in url.query:
        raise StoreError("Take channel_binding out of the database URL: asyncpg doesn't offer it.")
    try:
        from bot.store.postgresql import FAILURES, connect_through
    except ImportError:
        raise StoreError("PostgreSQL needs this program's `postgres` extra installed.") from None

    # Some services add this hint for other programs, and the server would refuse it.
    address = url.difference_update_query(["pgbouncer"]).render_as_string(hide_password=False)
    engine = partial(_engine, "postgresql+asyncpg://", pool_size=5, pool_pre_ping=True)
    reader, writer = engine(isolation_level="AUTOCOMMIT"), engine()
    for each in (reader, writer):
        connect_through(
            each, address, _PATIENCE_SECONDS, _STATEMENT_SECONDS if time_limit else None
        )
    location = url.set(query={}).render_as_string(hide_password=True)
    return Engines(reader, writer, location, None, FAILURES)
