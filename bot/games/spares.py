"""One stock of secret, graded deals and puzzles, so that a game seldom waits for a search."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from typing import TypeVar

from cachetools import TTLCache

from bot.clock import Clock
from bot.games.secrets import random_number
from bot.kinds import Kind
from bot.store import spares
from bot.store.database import Database
from bot.store.engines import Connection
from bot.store.records.games import Cards, Sort, Spare
from bot.workers import Workers
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.puzzle_solving.grading import Puzzle, find_puzzle

Started = TypeVar("Started")

SORTS = [Sort(cards, difficulty) for cards in Cards for difficulty in Difficulty]
KEPT = 20
"""How many of each sort."""
LEFT_FOR_OTHERS = KEPT // 2
"""A player who has taken a spare lately leaves so many, and waits for a search instead."""
LATELY = timedelta(minutes=1)

_CANDIDATES = 1_000
"""How many numbers one search tries. If it finds nothing, the next search tries others."""
_SEARCHES = {Cards.DEAL: find_deal, Cards.PUZZLE: find_puzzle}
_MOST_TAKERS = 10_000


class _NoSpare(Exception):
    """Rolls back the start of a game, which `Spares.wait_for` then tries again."""

    def __init__(self, player_id: int, kind: Kind, sort: Sort) -> None:
        self.player_id, self.kind, self.sort = player_id, kind, sort


class Spares:
    def __init__(self, database: Database, workers: Workers, clock: Clock) -> None:
        self._database, self._workers = database, workers
        self._took_lately: TTLCache[int, bool] = TTLCache(
            _MOST_TAKERS, LATELY.total_seconds(), lambda: clock().timestamp()
        )
        self._queues: defaultdict[Kind, asyncio.Lock] = defaultdict(asyncio.Lock)
        """Each kind of game has its own, so that a crowd at `/play` holds up no challenge."""

    async def take(
        self, db: Connection, player_id: int, kind: Kind, difficulty: Difficulty
    ) -> Spare:
        """Take a new game's cards, in the transaction that starts it. Run that by `wait_for`."""
        sort = Sort(Cards.PUZZLE if kind.rules.puzzle else Cards.DEAL, difficulty)
        may_take = (
            player_id not in self._took_lately or (await spares.count(db))[sort] > LEFT_FOR_OTHERS
        )
        if not may_take or (spare := await spares.take(db, sort)) is None:
            raise _NoSpare(player_id, kind, sort)
        self._took_lately[player_id] = True
        return spare

    async def wait_for(
        self, start: Callable[[], Awaitable[Started]], on_wait: Callable[[], None]
    ) -> Started:
        """Start a game that may take a spare. If it can't have one, search for one in turn."""
        try:
            return await start()
        except _NoSpare as lack:
            queue = self._queues[lack.kind]
        on_wait()
        async with queue:
            while True:
                try:
                    return await start()  # There may be cards by now.
                except _NoSpare as lack:
                    await self._search(lack.sort, self._workers.long.run)
                    self._took_lately.pop(lack.player_id, None)

    async def refill(self) -> None:
        """Search in the background until the stock is full, always for the scarcest sort."""
        while True:
            async with self._database.reading() as db:
                kept = await spares.count(db)
            if kept[scarcest := min(SORTS, key=kept.__getitem__)] >= KEPT:
                return
            await self._search(scarcest, self._workers.long.run_when_free)

    async def _search(
        self, sort: Sort, run: Callable[[Callable[[], object]], Awaitable[object]]
    ) -> None:
        """Try some random numbers, and store the first that is of this sort."""
        numbers = [random_number() for _ in range(_CANDIDATES)]
        match await run(partial(_SEARCHES[sort.cards], numbers, sort.difficulty)):
            case Puzzle(number, par):
                spare = Spare(number, par)
            case int(number):
                spare = Spare(number)
            case _:
                return
        async with self._database.writing() as db:
            await spares.add(db, sort, spare)
