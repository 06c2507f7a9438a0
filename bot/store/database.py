"""The database: hands out connections, and turns its many failures into two."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import (
    AbstractAsyncContextManager,
    aclosing,
    asynccontextmanager,
    nullcontext,
    suppress,
)

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import failures
from bot.store.engines import Connection, connect
from bot.store.errors import Damaged, Unavailable
from bot.store.pool import FairPool

_FAILURES = (exc.DBAPIError, exc.TimeoutError, OSError)
_PING_WAITS_SECONDS = 1
_REST_PER_SCAN = 100
"""After a scan, pings start no other for this many times as long as it took."""
_CHECKPOINT_WAITS_MS = 50
"""Every writer waits while a checkpoint does."""
_CHECKPOINT_RETRY_SECONDS = 1


class Database:
    def __init__(self, url: str, *, time_limit: bool = True) -> None:
        self._url = url
        self._engines = connect(url, time_limit=time_limit)
        self._readers = FairPool(self._engines.reader)
        self._writers = FairPool(self._engines.writer)
        self.location = self._engines.location
        self.file = self._engines.file
        self._failures: tuple[type[Exception], ...] = (*_FAILURES, *self._engines.failures)
        self._scanning: asyncio.Task[None] | None = None
        self._next_scan = 0.0
        self._damage: str | None = None
        self._forgetting: asyncio.Task[None] | None = None

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        """A connection that never waits for a writer."""
        return self._guarded(self._readers, transaction=False)

    def writing(self) -> AbstractAsyncContextManager[Connection]:
        """A transaction, which is on disk when the block ends without an error."""
        return self._guarded(self._writers, transaction=True)

    def for_upkeep(self) -> AbstractAsyncContextManager["Database"]:
        """The same database on new connections, where a statement may take as long as it needs."""
        return aclosing(Database(self._url, time_limit=False))

    async def ping(self) -> None:
        """Fail unless a move could be saved now, and the latest scan found no damage."""
        async with self.writing() as db:
            if self.file is None and await db.scalar(sa.text("SHOW transaction_read_only")) == "on":
                raise Unavailable(f"Can't use the database at {self.location}: it is read-only")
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
        for task in filter(None, (self._scanning, self._forgetting)):
            task.cancel()
            await asyncio.wait([task])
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
            async with self.for_upkeep() as own, own.reading() as db:
                await db.execute(sa.text(f"PRAGMA busy_timeout = {_CHECKPOINT_WAITS_MS}"))
                busy = await db.scalar(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))
                return not busy
        return False

    async def _empty_log_later(self) -> None:
        emptied = False
        while not emptied:
            await asyncio.sleep(_CHECKPOINT_RETRY_SECONDS)
            emptied = await self._empty_log()

    @asynccontextmanager
    async def _guarded(self, pool: FairPool, *, transaction: bool) -> AsyncIterator[Connection]:
        connected = False
        try:
            async with pool.connection() as db, db.begin() if transaction else nullcontext():
                connected = True
                yield db
        except self._failures as error:
            if not connected or failures.is_outage(error):
                raise failures.unavailable(error, self.location) from None
            cause = None if failures.may_quote_values(error) else error
            raise failures.query_failed(error, self.location) from cause


def _under_way(task: asyncio.Task[None] | None) -> bool:
    return task is not None and not task.done()
