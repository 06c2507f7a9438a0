"""Lends connections, and tells a long queue for them from a silent database."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.errors import Overloaded


class FairPool:
    """Lends an engine's `size` connections in the order of asking.

    SQLAlchemy's own pool lets a newcomer take a connection from whoever is next, who must then
    queue again. Under load, some would time out while the database is well.
    """

    def __init__(self, engine: AsyncEngine, size: int, patience: float) -> None:
        self._engine = engine
        self._patience = patience
        self._free = asyncio.Semaphore(size)
        self._answered_at = -math.inf

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        """Raises `TimeoutError` or `Overloaded` if none comes free in time."""
        await self._wait()
        try:
            pool = self._engine.pool
            db = await self._engine.connect()
            try:
                yield db
                self._answered_at = time.monotonic()
            finally:
                if pool is not self._engine.pool:  # It was lent before `aclose`.
                    await db.invalidate()
                await db.close()
        finally:
            self._free.release()

    async def aclose(self) -> None:
        """Close every connection, each as soon as it is free. A later loan opens a new one."""
        await self._engine.dispose()

    async def _wait(self) -> None:
        try:
            async with asyncio.timeout(self._patience if self._free.locked() else None):
                await self._free.acquire()
        except TimeoutError:
            if time.monotonic() - self._answered_at > self._patience / 2:
                raise
            raise Overloaded(
                f"Overloaded: the database is answering, but a request waited {self._patience:g} "
                "seconds behind others and was refused. Look at the processor, and then the disk."
            ) from None
