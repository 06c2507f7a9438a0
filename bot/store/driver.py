"""aiosqlite, less the trips to its thread that cost more than the work that they carry.

Left as it is, it makes one to open each cursor, one to close it, and one to roll back after each
commit. It also makes one or two for every statement, however short. Here a tap makes only one,
for its commit, which waits for the disk.
"""

import sqlite3
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite

QUICK = "/* quick */"
"""Marks a statement that touches a few rows by their keys, and so may run on the event loop.

It must be a read, or part of a transaction: nothing that commits.
"""

_Row = Iterable[Any]


class Connection(aiosqlite.Connection):
    def __init__(self, file: Path, *, timeout: float = 5, **options: Any) -> None:
        opening = partial(sqlite3.connect, file, timeout, check_same_thread=False, **options)
        super().__init__(opening, iter_chunk_size=64)
        self._thread.daemon = True  # As SQLAlchemy would, so that it can't hold up an exit.
        self._waiting_for_locks = f"PRAGMA busy_timeout = {timeout * 1000:.0f}"

    def cursor(self) -> Any:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    def ran_at_once(self, statement: Callable[[], object]) -> bool:
        """Run a statement in the caller's thread, unless it would have to wait for a lock."""
        self._conn.execute("PRAGMA busy_timeout = 0")
        try:
            statement()
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            return False
        finally:
            self._conn.execute(self._waiting_for_locks)
        return True


class _Cursor(aiosqlite.Cursor):
    _conn: Connection
    _quick = False
    _holds_statement = False
    """A statement that hasn't run to its end keeps its locks until its cursor is closed."""

    async def execute(self, sql: str, parameters: _Row | None = None) -> Self:
        return await self._run(self._cursor.execute, sql, parameters or ())

    async def executemany(self, sql: str, parameters: Iterable[_Row]) -> Self:
        return await self._run(self._cursor.executemany, sql, parameters)

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        rows = self._cursor.fetchall() if self._quick else await super().fetchall()
        self._holds_statement = False
        return rows

    async def close(self) -> None:
        if self._holds_statement:
            await super().close()

    async def _run(self, method: Callable[[str, Any], object], sql: str, parameters: _Row) -> Self:
        statement = partial(method, sql, parameters)
        self._holds_statement, self._quick = True, QUICK in sql
        if not (self._quick and self._conn.ran_at_once(statement)):
            await self._execute(statement)  # type: ignore[no-untyped-call]
        self._holds_statement = self.description is not None
        return self
