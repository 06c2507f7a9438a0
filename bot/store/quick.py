"""The statements that every tap runs, each of which touches a few rows by their keys.

On SQLite, passing one through SQLAlchemy and over to a thread costs several times what it takes to
run. So it is compiled once, and runs on the event loop unless it would have to wait for a lock.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import driver

Row = Mapping[str, Any]

_SQLITE = sqlite.dialect()


class _Statement:
    def __init__(self, statement: sa.Select[*tuple[Any, ...]] | sa.Update | sa.TextClause) -> None:
        self._statement = statement
        compiled = statement.compile(dialect=_SQLITE)
        self._sql = compiled.string
        self._encoders = [
            (name, _encoder(compiled.binds[name].type)) for name in compiled.positiontup or ()
        ]

    def _encoded(self, parameters: Row) -> list[Any]:
        return [encode(parameters[name]) for name, encode in self._encoders]


class Read(_Statement):
    """A query for one row, whose columns all have different names."""

    def __init__(self, query: sa.Select[*tuple[Any, ...]]) -> None:
        super().__init__(query)
        self._decoders = {name: _decoder(it.type) for name, it in query.selected_columns.items()}

    async def first(self, db: AsyncConnection, parameters: Row) -> Row | None:
        if cursor := _at_once(db, lambda it: it.execute(self._sql, self._encoded(parameters))):
            return next(map(self._decoded, cursor.fetchall()), None)
        row = (await db.execute(self._statement, parameters)).first()
        return None if row is None else row._asdict()

    def _decoded(self, values: Sequence[Any]) -> Row:
        pairs = zip(self._decoders.items(), values, strict=True)
        return {name: decode(value) for (name, decode), value in pairs}


class Write(_Statement):
    """A change inside a transaction. Outside one it would commit, and so wait for the disk."""

    async def run(self, db: AsyncConnection, *rows: Row) -> int:
        """Run it for each row of parameters. Given only one, return how many rows it changed."""
        encoded = map(self._encoded, rows)
        cursor = _at_once(db, lambda it: it.executemany(self._sql, encoded))
        return (cursor or await db.execute(self._statement, rows)).rowcount


def _at_once(db: AsyncConnection, statement: driver.Statement) -> sqlite3.Cursor | None:
    assert db.sync_connection
    return driver.at_once(db.sync_connection, statement)


def _encoder(kind: sa.types.TypeEngine[Any]) -> Callable[[Any], Any]:
    return kind.dialect_impl(_SQLITE).bind_processor(_SQLITE) or _unchanged


def _decoder(kind: sa.types.TypeEngine[Any]) -> Callable[[Any], Any]:
    return kind.dialect_impl(_SQLITE).result_processor(_SQLITE, None) or _unchanged


def _unchanged(value: Any) -> Any:
    return value
