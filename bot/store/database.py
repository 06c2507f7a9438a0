"""The database: hands out connections, and turns its many failures into two."""

import asyncio
import logging
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import (
    AbstractAsyncContextManager,
    aclosing,
    asynccontextmanager,
    nullcontext,
    suppress,
)
from functools import partial
from typing import NoReturn, TypeVar

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import failures
from bot.store.batches import Batches, Write
from bot.store.engines import Connection, Engines, connect
from bot.store.errors import Damaged, Displaced, QueryFailed, Unavailable
from bot.store.pool import FairPool
from bot.store.sqlite import ThreadedConnection
from bot.store.sqlite_file import SqliteFile

log = logging.getLogger(__name__)

_T = TypeVar("_T")
_FAILURES = (exc.DBAPIError, exc.TimeoutError, OSError)
_PING_WAITS_SECONDS = 1
_REST_PER_SCAN = 100
"""After a scan, pings start no other for this many times as long as it took."""
_CHECKPOINT_RETRY_SECONDS = 1
_WATCHING_SECONDS = 1
_FULL_SECONDS = 60
"""PostgreSQL can't be asked if it has room. It counts as full for so long after it says it is."""


class Database:
    def __init__(self, url: str | Engines) -> None:
        self._engines = connect(url) if isinstance(url, str) else url
        self._readers, self._writers = self._engines.readers, self._engines.writers
        self.location = self._engines.location
        self.file = self._engines.file.path if self._engines.file else None
        self._failures: tuple[type[Exception], ...] = (*_FAILURES, *self._engines.failures)
        self._scanning: asyncio.Task[None] | None = None
        self._next_scan = 0.0
        self._damage: str | None = None
        self._forgetting: asyncio.Task[None] | None = None
        self._watching: asyncio.Task[None] | None = None
        self._full_until = -math.inf
        self._batches = Batches(partial(self._guarded, self._writers, transaction=False))

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        """A connection that never waits for a writer."""
        return self._guarded(self._readers, transaction=False)

    def writing(self) -> AbstractAsyncContextManager[Connection]:
        """A transaction, which is on disk when the block ends without an error."""
        self._keep_watch()
        return self._guarded(self._writers, transaction=True)

    async def write(self, work: Write[_T]) -> _T:
        """Like `writing`, but much cheaper on a busy SQLite, so every move is saved by this.

        The work may run on another thread, and may await nothing but its connection.
        """
        if not self.file:
            async with self.writing() as db:
                return await work(db)
        self._keep_watch()
        try:
            return await self._batches.write(work)
        except self._failures as error:
            await self._raise_plainly(error, connected=True)

    def for_upkeep(self) -> AbstractAsyncContextManager["Database"]:
        """The same database on new connections, where a statement may take as long as it needs."""
        return aclosing(Database(self._engines.for_upkeep()))

    async def ping(self) -> None:
        """Fail unless a move could be saved now, and the latest scan found no damage.

        It changes nothing in the database.
        """
        if file := self._engines.file:
            await self._ping_file(file)
        else:
            await self._ping_server()
        if not _under_way(self._scanning) and time.monotonic() >= self._next_scan:
            self._scanning = asyncio.create_task(self._note_damage())
        if self._scanning:
            await asyncio.wait([self._scanning], timeout=_PING_WAITS_SECONDS)
        if self._damage:
            raise Damaged(self._damage)

    async def scan(self) -> None:
        """Read all of a SQLite file, and fail if it is damaged. PostgreSQL looks after its own."""
        if self.file is None:
            return
        # A connection in use would answer from the pages that it has cached.
        async with self.for_upkeep() as fresh, fresh.reading() as db:
            if await db.scalar(sa.text("PRAGMA integrity_check(1)")) != "ok":
                raise failures.damaged(self.location, "it fails SQLite's integrity check")

    async def forget_deleted(self) -> None:
        """Wipe deleted rows from SQLite's `-wal` file. Call it once the deletion is committed.

        While a reader such as a backup still needs them, this goes on trying in the background.
        """
        if self.file and not await self._empty_log() and not _under_way(self._forgetting):
            self._forgetting = asyncio.create_task(self._empty_log_later())

    async def aclose(self) -> None:
        for task in filter(None, (self._scanning, self._forgetting, self._watching)):
            task.cancel()
            await asyncio.wait([task])
        await self._disconnect()

    async def _disconnect(self) -> None:
        await self._readers.aclose()
        await self._writers.aclose()

    async def _ping_file(self, file: SqliteFile) -> None:
        async with self.writing():
            pass  # It takes the lock, and finds out whether the file is in place.
        async with self.reading() as db:
            await db.run_sync(lambda _: file.require_room())

    async def _ping_server(self) -> None:
        async with self.writing() as db:
            read_only = await db.scalar(sa.text("SHOW transaction_read_only")) == "on"
        if read_only:
            await self._disconnect()
            raise Unavailable(f"Can't use the database at {self.location}: it is read-only")
        if time.monotonic() < self._full_until:
            raise Unavailable(f"Can't use the database at {self.location}: its disk is full")

    def _keep_watch(self) -> None:
        if self.file and not self._watching:
            self._watching = asyncio.create_task(self._watch_file())

    async def _watch_file(self) -> None:
        """Notice a displaced file while nobody plays, so that it is made whole before any kill."""
        reported = None
        while True:
            await asyncio.sleep(_WATCHING_SECONDS)
            try:
                await self._on_writer(SqliteFile.require_in_place)
            except Displaced as error:
                if reported != str(error):
                    log.error("%s", error)
                reported = str(error)
            except (Unavailable, QueryFailed):
                continue  # Whoever next uses the database will be told.
            else:
                if reported:
                    log.info("The database is back at %s, and is being saved.", self.location)
                reported = None

    async def _on_writer(self, work: Callable[[SqliteFile, sqlite3.Connection], _T]) -> _T:
        """Use SQLite's one writing connection outside a transaction. Writers wait meanwhile."""
        async with self._guarded(self._writers, transaction=False) as db:
            assert self._engines.file
            assert isinstance(db, ThreadedConnection)
            return await db.run_on_driver(partial(work, self._engines.file))

    async def _note_damage(self) -> None:
        began = time.monotonic()
        try:
            await self.scan()
            self._damage = None
        except Damaged as error:
            self._damage = str(error)
        except Unavailable:
            return  # It learnt nothing, so the next ping tries again.
        self._next_scan = began + (time.monotonic() - began) * _REST_PER_SCAN

    async def _empty_log(self) -> bool:
        with suppress(Unavailable):
            return await self._on_writer(SqliteFile.empty_log)
        return False

    async def _empty_log_later(self) -> None:
        emptied = False
        while not emptied:
            await asyncio.sleep(_CHECKPOINT_RETRY_SECONDS)
            emptied = await self._empty_log()

    @asynccontextmanager
    async def _guarded(
        self, pool: FairPool[Connection], *, transaction: bool
    ) -> AsyncIterator[Connection]:
        connected = False
        try:
            async with pool.connection() as db, db.begin() if transaction else nullcontext():
                connected = True
                yield db
        except self._failures as error:
            await self._raise_plainly(error, connected=connected)

    async def _raise_plainly(self, error: Exception, *, connected: bool) -> NoReturn:
        if failures.is_read_only_server(error):
            await self._disconnect()  # After a failover, new connections find the new primary.
        if failures.is_full_server(error):
            self._full_until = time.monotonic() + _FULL_SECONDS
        if not connected or failures.is_outage(error):
            raise failures.unavailable(error, self.location) from None
        cause = None if failures.may_quote_values(error) else error
        raise failures.query_failed(error, self.location) from cause


def _under_way(task: asyncio.Task[None] | None) -> bool:
    return task is not None and not task.done()
