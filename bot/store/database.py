"""The database: hands out connections, and turns its many failures into one."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store.engines import Connection, connect
from bot.store.errors import Unavailable

_FAILURES = (exc.DBAPIError, exc.TimeoutError, OSError)


class Database:
    def __init__(self, url: str) -> None:
        self._engines = connect(url)
        self.location = self._engines.location
        self.file = self._engines.file
        self._failures: tuple[type[Exception], ...] = (*_FAILURES, *self._engines.failures)

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        """A connection that never waits for a writer."""
        return self._guarded(self._engines.reader.connect())

    def writing(self) -> AbstractAsyncContextManager[Connection]:
        """A transaction, which is on disk when the block ends without an error."""
        return self._guarded(self._engines.writer.begin())

    async def ping(self) -> None:
        async with self.reading() as db:
            await db.execute(sa.select(1))

    async def aclose(self) -> None:
        await self._engines.reader.dispose()
        await self._engines.writer.dispose()

    @asynccontextmanager
    async def _guarded(
        self, connection: AbstractAsyncContextManager[Connection]
    ) -> AsyncIterator[Connection]:
        try:
            async with connection as db:
                yield db
        except self._failures as error:
            # Only the first line: after it, PostgreSQL may quote the row.
            cause = str(getattr(error, "orig", error)).partition("\n")[0] or "it didn't answer"
            raise Unavailable(f"Can't use the database at {self.location}: {cause}") from None
