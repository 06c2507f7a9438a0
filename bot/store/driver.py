"""aiosqlite, less the trips to its thread that have nothing to do there.

Left as it is, it makes one to open each cursor, one to close it, and one to roll back after each
commit. Those are most of a tap's trips, and each costs more than the tap's queries do.
"""

import sqlite3
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite


class Connection(aiosqlite.Connection):
    def __init__(self, file: Path, **options: Any) -> None:
        opening = partial(sqlite3.connect, file, check_same_thread=False, **options)
        super().__init__(opening, iter_chunk_size=64)
        self._thread.daemon = True  # As SQLAlchemy would, so that it can't hold up an exit.

    def cursor(self) -> Any:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()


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
