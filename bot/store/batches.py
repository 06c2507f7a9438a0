"""Saves in one SQLite transaction all the writes that were waiting for the writer.

A transaction that returns to a busy event loop after each statement holds the one writer for many
times as long as its statements take. So a batch runs from start to commit on the writer's thread,
and its writes share one wait for the disk. The busier the bot is, the less each of them costs.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.store.engines import Connection
from bot.store.sqlite import ThreadedConnection

_T = TypeVar("_T")
Write = Callable[[Connection], Coroutine[Any, Any, _T]]


@dataclass
class _Batch:
    writes: list[Write[Any]] = field(default_factory=list)
    saving: asyncio.Task[list[Any]] = field(init=False)


class Batches:
    def __init__(self, writer: Callable[[], AbstractAsyncContextManager[Connection]]) -> None:
        self._writer = writer
        self._waiting: _Batch | None = None

    async def write(self, work: Write[_T]) -> _T:
        """Return once the work is committed. If it raises, it alone is undone."""
        if (batch := self._waiting) is None:
            batch = self._waiting = _Batch()
            batch.saving = asyncio.create_task(self._save(batch))
        place = len(batch.writes)
        batch.writes.append(work)
        result: _T | Exception = (await asyncio.shield(batch.saving))[place]
        if isinstance(result, Exception):
            raise result
        return result

    async def _save(self, batch: _Batch) -> list[Any]:
        try:
            async with self._writer() as db:
                assert isinstance(db, ThreadedConnection)
                self._waiting = None
                return await db.commit_together(batch.writes)
        finally:
            if self._waiting is batch:  # It never got the writer.
                self._waiting = None
