"""Keeps one player, or a crowd, from slowing everybody else."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

from bot.clock import Clock

BURST = 150
PER_SECOND = 5
AT_ONCE = 64
"""Requests worked on together. The rest wait, which leaves the loop free to defer them in time."""

_WINDOW_SECONDS = 60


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
    async def place(self, player_id: int) -> AsyncIterator[None]:
        async with self._turns.setdefault(player_id, asyncio.Lock()), self._seats:
            yield


class Lateness:
    """The host's clock may be wrong, so a delay counts only beyond the shortest seen lately.

    Taken on trust, a clock two seconds fast would defer every tap, and no form would ever open.
    """

    def __init__(self) -> None:
        self._shortest: dict[int, timedelta] = {}
        """For each of the last two windows that had an interaction."""

    def seconds(self, created_at: datetime, now: datetime) -> float:
        delay, window = now - created_at, int(now.timestamp() // _WINDOW_SECONDS)
        self._shortest[window] = min(delay, self._shortest.get(window, delay))
        if len(self._shortest) > 2:
            del self._shortest[next(iter(self._shortest))]
        return (delay - min(self._shortest.values())).total_seconds()
