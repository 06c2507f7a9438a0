"""Lends connections, and tells a long queue for them from a silent database."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Generic, Protocol, TypeVar

from bot.store.errors import Overloaded

_Connection_co = TypeVar("_Connection_co", covariant=True)


class Source(Protocol[_Connection_co]):
    size: int
    """How many connections it can lend at once."""

    def lend(self) -> AbstractAsyncContextManager[_Connection_co]: ...

    async def aclose(self) -> None: ...


class FairPool(Generic[_Connection_co]):
    """Serves in the order of asking.

    SQLAlchemy's own pool lets a newcomer take a connection from whoever is next, who must then
    queue again. Under load, some would time out while the database is well.
    """

    def __init__(self, source: Source[_Connection_co], patience: float) -> None:
        self._source = source
        self._patience = patience
        self._free = asyncio.Semaphore(source.size)
        self._answered_at = -math.inf

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[_Connection_co]:
        """Raises `TimeoutError` or `Overloaded` if none comes free in time."""
        await self._wait()
        try:
            async with self._source.lend() as db:
                yield db
                self._answered_at = time.monotonic()
        finally:
            self._free.release()

    async def aclose(self) -> None:
        await self._source.aclose()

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
