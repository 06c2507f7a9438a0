"""aiosqlite, less the trips to its thread that cost more than the work that they carry.

Left as it is, it makes one to open each cursor, one to close it, and one to roll back after each
commit. It also makes one for every statement, which a short one can skip with `at_once`.
"""

import sqlite3
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite
import sqlalchemy as sa

Statement = Callable[[sqlite3.Connection], sqlite3.Cursor]


def at_once(db: sa.Connection, statement: Statement) -> sqlite3.Cursor | None:
    """`Connection.at_once`, on the driver under `db`. With any other driver, nothing is run."""
    connection = db.connection.driver_connection
    return connection.at_once(statement) if isinstance(connection, Connection) else None


class Connection(aiosqlite.Connection):
    def __init__(self, file: Path, *, timeout: float = 5, **options: Any) -> None:
        opening = partial(sqlite3.connect, file, timeout, check_same_thread=False, **options)
        super().__init__(opening, iter_chunk_size=64)
        self._thread.daemon = True  # As SQLAlchemy would, so that it can't hold up an exit.
        self._patience_ms = round(timeout * 1000)
        self._waits_for_locks = True

    def cursor(self) -> Any:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    def at_once(self, statement: Statement) -> sqlite3.Cursor | None:
        """Run a statement in the caller's thread, unless it would have to wait for a lock."""
        self._wait_for_locks(wait=False)
        try:
            return statement(self._conn)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return None
            raise

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Every trip to the thread starts here."""
        self._wait_for_locks(wait=True)
        return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]

    def _wait_for_locks(self, *, wait: bool) -> None:
        if wait != self._waits_for_locks:
            self._conn.execute(f"PRAGMA busy_timeout = {self._patience_ms if wait else 0}")
            self._waits_for_locks = wait


class _Cursor(aiosqlite.Cursor):
    _holds_statement = False
    """A statement that hasn't run to its end keeps its locks until its cursor is closed."""

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        self._holds_statement = True
        await super().execute(sql, parameters)
        self._holds_statement = self.description is not None
        return self

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        rows = await super().fetchall()
        self._holds_statement = False
        return rows

    async def close(self) -> None:
        if self._holds_statement:
            await super().close()
