"""Lends an engine's connections, and tells a long queue for them from a silent database."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.errors import Overloaded


class FairPool:
    """Serves in the order of asking.

    The engine's own pool lets a newcomer take a connection from whoever is next, who must then
    queue again. Under load, some would time out while the database is well.
    """

    def __init__(self, engine: AsyncEngine) -> None:
        assert isinstance(engine.pool, sa.QueuePool)
        self._engine = engine
        self._patience = engine.pool.timeout()
        self._free = asyncio.Semaphore(engine.pool.size())
        self._answered_at = -math.inf
        # SQLite's connections are kept here, to skip the engine's check and reset at each loan.
        self._keeps = engine.dialect.name == "sqlite"
        self._kept: list[AsyncConnection] = []

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        """Raises `TimeoutError` or `Overloaded` if none comes free in time."""
        await self._wait()
        try:
            db = self._kept.pop() if self._kept else await self._engine.connect()
            keep = False
            try:
                yield db
                self._answered_at = time.monotonic()
                keep = self._keeps and not db.invalidated
            finally:
                if keep:
                    self._kept.append(db)
                else:
                    await asyncio.shield(db.close())
        finally:
            self._free.release()

    async def aclose(self) -> None:
        self._keeps = False
        while self._kept:
            await self._kept.pop().close()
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
