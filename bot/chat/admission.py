"""Keeps one player, or a crowd, from slowing everybody else."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.clock import Clock

BURST = 150
PER_SECOND = 5
AT_ONCE = 64
"""Requests worked on together. The rest wait, which leaves the loop free to defer them in time."""

_WINDOW_SECONDS = 60
_MOST_PLAYERS = 1_000


class FloodLimit:
    """Allows each player a burst of actions, and after that a steady rate."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._left: LRUCache[int, tuple[float, datetime]] = LRUCache(_MOST_PLAYERS)
        """How many actions each player had left, and when."""

    def allows(self, player_id: int) -> bool:
        now = self._clock()
        left, then = self._left.get(player_id, (BURST, now))
        left = min(BURST, left + PER_SECOND * max((now - then).total_seconds(), 0))
        self._left[player_id] = left - 1 if left >= 1 else left, now
        return left >= 1


class Queue:
    """Takes each player's requests one at a time and in order, so their tables arrive in order."""

    def __init__(self) -> None:
        self._players: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._places = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def place(self, player_id: int) -> AsyncIterator[Callable[[], None]]:
        """Yield a function that lets another player in, while this one's requests still wait."""
        async with self._players.setdefault(player_id, asyncio.Lock()):
            await self._places.acquire()
            with ExitStack() as place:
                place.callback(self._places.release)
                yield place.close


class Lateness:
    """Tells how long an interaction waited before the bot read it.

    Only the delay beyond the shortest seen lately counts. Otherwise a clock that is two seconds
    fast would defer every tap, and no form would ever open.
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
