"""The database: hands out connections, and turns its many failures into two."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager, suppress

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import engines, failures, files, sqlite
from bot.store.engines import Connection, Engines
from bot.store.errors import Damaged, Unavailable
from bot.store.pool import FairPool

_FAILURES = (exc.DBAPIError, exc.TimeoutError, OSError)
_PING_WAITS_SECONDS = 1
_REST_PER_SCAN = 100
"""After a scan, pings start no other for this many times as long as it took."""
_CHECKPOINT_RETRY_SECONDS = 1
FULL_SECONDS = 60
"""PostgreSQL can't be asked if it has room. It counts as full for so long after it says it is."""


class Database:
    def __init__(self, url: str | Engines) -> None:
        self._engines = engines.connect(url) if isinstance(url, str) else url
        self._readers, self._writers = self._engines.readers, self._engines.writers
        self.location = self._engines.location
        self.file = self._engines.file
        self._failures: tuple[type[Exception], ...] = (*_FAILURES, *self._engines.failures)
        self._scanning: asyncio.Task[None] | None = None
        self._next_scan = 0.0
        self._damage: str | None = None
        self._forgetting: asyncio.Task[None] | None = None
        self._full_until = -math.inf

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        """A connection that never waits for a writer."""
        return self._connection(self._readers)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Connection]:
        """A transaction, which is on disk when the block ends without an error."""
        async with self._connection(self._writers) as db, db.begin():
            if self.file:
                await sqlite.begin(db)
            yield db

    def for_upkeep(self) -> AbstractAsyncContextManager["Database"]:
        """The same database on new connections, where a statement may take as long as it needs."""
        return aclosing(Database(self._engines.for_upkeep()))

    async def ping(self) -> None:
        """Fail unless a move could be saved now, and the latest scan found no damage.

        It changes nothing in the database.
        """
        if self.file:
            async with self.writing():
                pass  # It takes the lock, and finds out whether the file is in place.
        await self.require_room()
        if not _under_way(self._scanning) and time.monotonic() >= self._next_scan:
            self._scanning = asyncio.create_task(self._note_damage())
        if self._scanning:
            await asyncio.wait([self._scanning], timeout=_PING_WAITS_SECONDS)
        if self._damage:
            raise Damaged(self._damage)

    async def require_room(self) -> None:
        """Fail if the disk is full or read-only. A SQLite file isn't even opened."""
        if self.file:
            try:
                await asyncio.to_thread(files.require_room, self.file)
            except OSError as error:
                raise failures.unavailable(error, self.location) from None
            return
        async with self.writing() as db:
            read_only = await db.scalar(sa.text("SHOW transaction_read_only")) == "on"
        if read_only:
            await self._disconnect()
            raise Unavailable(f"Can't use the database at {self.location}: it is read-only")
        if time.monotonic() < self._full_until:
            raise Unavailable(f"Can't use the database at {self.location}: its disk is full")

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
        """Close every connection. Even if it is cancelled, it leaves none half closed."""
        closing = asyncio.create_task(self._close())
        try:
            await asyncio.shield(closing)
        finally:
            await closing

    async def _close(self) -> None:
        for task in filter(None, (self._scanning, self._forgetting)):
            task.cancel()
            await asyncio.wait([task])
        await self._disconnect()

    async def _disconnect(self) -> None:
        await self._readers.aclose()
        await self._writers.aclose()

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
            async with self._connection(self._writers) as db:
                return await sqlite.empty_log(db, engines.PATIENCE_SECONDS)
        return False

    async def _empty_log_later(self) -> None:
        emptied = False
        while not emptied:
            await asyncio.sleep(_CHECKPOINT_RETRY_SECONDS)
            emptied = await self._empty_log()

    @asynccontextmanager
    async def _connection(self, pool: FairPool) -> AsyncIterator[Connection]:
        connected = False
        try:
            async with pool.connection() as db:
                connected = True
                yield db
        except self._failures as error:
            if failures.sqlstate(error) == failures.READ_ONLY:
                await self._disconnect()  # After a failover, new connections find the new primary.
            if failures.sqlstate(error) == failures.DISK_FULL:
                self._full_until = time.monotonic() + FULL_SECONDS
            if not connected or failures.is_outage(error):
                raise failures.unavailable(error, self.location) from None
            cause = None if failures.may_quote_values(error) else error
            raise failures.query_failed(error, self.location) from cause


def _under_way(task: asyncio.Task[None] | None) -> bool:
    return task is not None and not task.done()
