"""Opens connections to PostgreSQL, directly or through a pooler such as PgBouncer.

A pooler lends a session for one transaction at a time. So behind one, nothing may be left on the
session: no prepared statement and no setting. That is slower, so it is done only there.
"""

from collections.abc import Awaitable, Callable
from typing import Any

import asyncpg
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import await_

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

_POOLED = "pooled"
_UNNAMED_STATEMENTS = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": str}


def engine_for(
    url: str, patience: int, time_limit: float | None, size: int, *, writes: bool
) -> AsyncEngine:
    """An engine that waits for a server or a lock for `patience` seconds."""
    engine = create_async_engine(
        "postgresql+asyncpg://",
        hide_parameters=True,  # They hold secret deals, so errors must not quote them.
        pool_size=size,
        max_overflow=0,
        pool_timeout=patience,
        pool_pre_ping=True,
        isolation_level=None if writes else "AUTOCOMMIT",
    )
    limit_locks = f"lock_timeout = '{patience}s'"

    def dial(**options: int) -> Any:
        # asyncpg reads the URL itself, so options such as `sslmode` mean what they do everywhere.
        return asyncpg.connect(url, timeout=patience, command_timeout=time_limit, **options)

    @sa.event.listens_for(engine.sync_engine, "do_connect")
    def connect(dialect: Any, record: Any, *_: object) -> Any:
        direct = await_(_direct(dial, f"SET {limit_locks}"))
        record.info[_POOLED] = direct is None

        async def connection() -> Any:
            return direct or await dial(statement_cache_size=0)

        return dialect.connect(async_creator_fn=connection, **{} if direct else _UNNAMED_STATEMENTS)

    @sa.event.listens_for(engine.sync_engine, "begin")
    def begin(db: sa.Connection) -> None:
        if db.info[_POOLED] and not db.connection.dbapi_connection.autocommit:  # type: ignore[union-attr]
            db.exec_driver_sql(f"SET LOCAL {limit_locks}")

    return engine


async def _direct(dial: Callable[[], Awaitable[Any]], setting: str) -> Any:
    """A connection with a session of its own and this setting, or None behind a pooler."""
    connection = await dial()
    try:
        # A pooler greets its clients with a process id of its own making.
        same = f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}"
        if await connection.execute(same) == "SELECT 1":
            await connection.execute(setting)
            return connection
        await connection.close()
    except BaseException:
        connection.terminate()
        raise
    return None
