"""Runs SQLite on threads, so that a slow disk never holds up the event loop.

A trip to a thread costs more than most statements do. So a statement makes one trip, which also
fetches its rows, and a transaction begins with its first statement.
"""

import asyncio
import sqlite3
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

import sqlalchemy as sa

from bot.store.errors import Displaced
from bot.store.sqlite_file import SqliteFile

_P = ParamSpec("_P")
_T = TypeVar("_T")
_Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
_Result = sa.CursorResult[*tuple[Any, ...]]


class ThreadedConnection:
    """The part of SQLAlchemy's `AsyncConnection` that the store uses. It opens at its first use."""

    def __init__(self, engine: sa.Engine, file: SqliteFile, *, writes: bool) -> None:
        self.dialect = engine.dialect
        self._engine = engine
        self._file = file
        self._writes = writes
        self._thread = ThreadPoolExecutor(1, "sqlite")  # It ends when this object is freed.
        self._used = False
        self._batching_thread: int | None = None
        # Only the thread uses these.
        self._db: sa.Connection | None = None
        self._begun = False
        self._changes_before = 0
        self._leaves_log = False

    async def execute(self, statement: sa.Executable, parameters: _Parameters = None) -> _Result:
        return await self.run_sync(lambda db: _fetched(db.execute(statement, parameters)))

    async def exec_driver_sql(self, statement: str) -> _Result:
        return await self.run_sync(lambda db: _fetched(db.exec_driver_sql(statement)))

    async def scalar(self, statement: sa.Executable, parameters: _Parameters = None) -> Any:
        return await self.run_sync(lambda db: db.execute(statement, parameters).scalar())

    async def scalars(self, statement: sa.Executable) -> sa.ScalarResult[Any]:
        return (await self.execute(statement)).scalars()

    @asynccontextmanager
    async def stream(self, statement: sa.Executable) -> AsyncIterator["_Stream"]:
        result = await self.run_sync(lambda db: db.execute(statement))
        try:
            yield _Stream(lambda size: self._run(lambda: result.fetchmany(size)))
        finally:
            await self._run(result.close)

    async def run_sync(
        self, work: Callable[Concatenate[sa.Connection, _P], _T], *args: _P.args, **kw: _P.kwargs
    ) -> _T:
        if self._batching_thread == threading.get_ident():
            return work(self._ready(), *args, **kw)
        return await self._run(lambda: work(self._ready(), *args, **kw))

    async def commit_together(
        self, writes: Sequence[Callable[[Self], Coroutine[Any, Any, _T]]]
    ) -> list[_T | Exception]:
        """Run these as one transaction, in one trip. Give each one's result, or what it raised."""

        def transaction() -> list[_T | Exception]:
            self._batching_thread = threading.get_ident()
            try:
                results = [self._in_savepoint(write) for write in writes]
                self._commit()
            finally:
                self._rollback()
            return results

        return await self._run(transaction)

    async def run_on_driver(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        """Do something that can't be done in a transaction."""
        return await self._run(lambda: work(self._driver()))

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[None]:
        try:
            yield
            await self._run(self._commit)
        except asyncio.CancelledError:
            self._run(self._rollback)  # Without waiting: the disk may be why it was cancelled.
            raise
        except BaseException:
            await asyncio.shield(self._run(self._rollback))
            raise

    async def invalidate(self) -> None:
        """Close the connection, which undoes its transaction. The next use opens another."""
        if self._used:
            await asyncio.shield(self._run(self._close))

    def _run(self, work: Callable[[], _T]) -> asyncio.Future[_T]:
        self._used = True
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _connection(self) -> sa.Connection:
        if self._db is None:
            self._leaves_log = self._file.has_log()
            self._db = self._engine.connect()
            self._db.begin()  # It sends nothing, but keeps Alembic from committing by itself.
        return self._db

    def _driver(self) -> sqlite3.Connection:
        return cast("sqlite3.Connection", self._connection().connection.driver_connection)

    def _ready(self) -> sa.Connection:
        if self._writes and not self._begun:
            driver = self._driver()
            driver.execute("BEGIN IMMEDIATE")
            self._begun, self._changes_before = True, driver.total_changes
        return self._connection()

    def _in_savepoint(self, write: Callable[[Self], Coroutine[Any, Any, _T]]) -> _T | Exception:
        self._ready()
        driver = self._driver()
        driver.execute("SAVEPOINT write")  # The commit releases it.
        try:
            return _run_to_end(write(self))
        except Exception as error:
            if not driver.in_transaction:  # SQLite has undone them all, as on a full disk.
                raise
            driver.execute("ROLLBACK TO write")
            return error

    def _commit(self) -> None:
        self._ready()
        driver = self._driver()
        self._file.require_in_place(driver)
        driver.commit()
        self._begun = False
        self._leaves_log &= driver.total_changes == self._changes_before

    def _rollback(self) -> None:
        if self._begun:
            self._begun = False
            self._driver().rollback()

    def _close(self) -> None:
        if self._db is None:
            return
        with ExitStack() as closing:
            with suppress(Displaced, OSError, sqlite3.Error):
                if self._writes:
                    closing.callback(self._file.writer_closed)
                    self._rollback()
                    self._file.require_in_place(self._driver())
                if self._leaves_log:  # Whoever only looks must not change a killed bot's file.
                    closing.enter_context(self._file.keeping_log())
            db, self._db = self._db, None
            db.close()


class _Stream:
    def __init__(self, fetch: Callable[[int], Awaitable[Sequence[sa.Row[Any]]]]) -> None:
        self._fetch = fetch

    async def partitions(self, size: int) -> AsyncIterator[Sequence[sa.Row[Any]]]:
        while rows := await self._fetch(size):
            yield rows


class Connections:
    """A file's readers, or its writer. They stay open between loans."""

    def __init__(self, file: SqliteFile, size: int, *, writes: bool) -> None:
        self.size = size
        self._closed = False
        # Parameters hold secret deals, so errors must not quote them.
        engine = sa.create_engine(
            "sqlite://", creator=file.connect, poolclass=sa.NullPool, hide_parameters=True
        )
        self._idle = [ThreadedConnection(engine, file, writes=writes) for _ in range(size)]

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[ThreadedConnection]:
        db, place = self._idle.pop(), 0  # If it is cancelled it may be busy, so it is lent last.
        try:
            yield db
            place = self.size
        finally:
            self._idle.insert(place, db)
            if self._closed:
                await db.invalidate()

    async def aclose(self) -> None:
        self._closed = True
        for db in self._idle.copy():
            if db in self._idle:  # One that was lent meanwhile closes when it comes back.
                await db.invalidate()


def _fetched(result: _Result) -> _Result:
    """SQLite reads the disk as each row is asked for, so all are asked for here."""
    return cast("_Result", result.freeze()()) if result.returns_rows else result


def _run_to_end(write: Coroutine[Any, Any, _T]) -> _T:
    """On its connection's own thread a statement never waits, so a write needs no event loop."""
    try:
        write.send(None)
    except StopIteration as end:
        return cast("_T", end.value)
    write.close()
    raise RuntimeError("A write may wait for nothing but its own statements.")
