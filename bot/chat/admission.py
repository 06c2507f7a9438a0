"""Keeps one player, or a crowd, from slowing everybody else."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from weakref import WeakValueDictionary

from bot.play.calendar import Clock

BURST = 150
PER_SECOND = 5
AT_ONCE = 64
"""Requests worked on together. The rest wait, which leaves the loop free to defer them in time."""


class FloodLimit:
    """Allows each player a burst of actions, and after that a steady rate."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last_read = clock()
        self._elapsed = timedelta()
        self._rested_at: OrderedDict[int, int] = OrderedDict()
        """When each busy player will have a whole burst again, on a clock that ticks in actions."""

    def allows(self, player_id: int) -> bool:
        now = self._ticks()
        while self._rested_at and next(iter(self._rested_at.values())) <= now:
            self._rested_at.popitem(last=False)
        owed = max(self._rested_at.pop(player_id, now) - now, 0)
        allowed = owed + 1 <= BURST
        self._rested_at[player_id] = now + owed + allowed
        return allowed

    def _ticks(self) -> int:
        """The actions earned so far, which a clock that is set back takes nothing from."""
        before, self._last_read = self._last_read, self._clock()
        self._elapsed += max(self._last_read - before, timedelta())
        return self._elapsed * PER_SECOND // timedelta(seconds=1)


class Queue:
    """Takes each player's requests one at a time and in order, so their tables arrive in order."""

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._seats = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def turn(self, player_id: int) -> AsyncIterator[None]:
        async with self._turns.setdefault(player_id, asyncio.Lock()), self._seats:
            yield
