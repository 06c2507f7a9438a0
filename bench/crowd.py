"""Players who tap at random moments, at a set rate in all, however slowly the bot answers."""

import asyncio
import random
import time
from collections import deque
from dataclasses import dataclass, field, replace

from bench.stage import daily_after, percentile, spread
from tests.support.winning import WINNING_MOVES

DEADLINE_SECONDS = 3
PROMPT_SECONDS = 0.5


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    """From when each tap was due until its table had arrived."""
    deferred: int = 0
    late: int = 0
    lost: int = 0
    """Taps that got no table with their move on it."""
    unsent: int = 0
    """Taps that fell due while every player was waiting for an answer."""

    @property
    def holds(self):
        missed = self.late or self.lost or self.unsent
        return not missed and percentile(self.seconds, 99) <= PROMPT_SECONDS

    def __str__(self):
        counts = f"{self.deferred:,} deferred, {self.late:,} late, {self.lost:,} lost"
        return f"{len(self.seconds):,} taps: {spread(self.seconds)}; {counts}"


class Crowd:
    """Each plays the daily's winning line, from a point of their own. A winner is replaced."""

    def __init__(self, discord, shards=1):
        self.shown = {}
        """How many moves each player has been shown."""
        self._discord, self._shards = discord, shards
        self._chance = random.Random(40)
        self._idle = deque()

    async def gather(self, players):
        for _ in range(players):
            await self._join(self._chance.randrange(len(WINNING_MOVES)))
        return self

    async def tap(self, rate, seconds):
        tally, began = Tally(), time.monotonic()
        due = began
        async with asyncio.TaskGroup() as taps:
            while (due := due + self._chance.expovariate(rate)) < began + seconds:
                await asyncio.sleep(due - time.monotonic())
                if self._idle:
                    taps.create_task(self._tap(self._idle.popleft(), due, tally))
                else:
                    tally.unsent += 1
        return tally

    async def _join(self, moves):
        player = replace(self._discord.player(), shard=len(self.shown) % self._shards)
        table = await daily_after(player, moves)
        self.shown[table.player] = moves
        self._idle.append(table)

    async def _tap(self, table, due, tally):
        player, behind = table.player, time.monotonic() - due
        try:
            answer = await table.move(WINNING_MOVES[self.shown[player]])
        except TimeoutError:
            answer = None
        if answer is None or answer.ref in (None, table.ref):
            tally.lost += 1
            return
        tally.seconds.append(behind + answer.exchange.seconds_to_answer)
        tally.deferred += answer.exchange.deferred
        tally.late += behind + answer.exchange.seconds_to_acknowledge > DEADLINE_SECONDS
        self.shown[player] += 1
        if self.shown[player] < len(WINNING_MOVES):
            self._idle.append(answer)
        else:
            await self._join(0)
