"""The CPU time of a tap late in a game, in the whole process. Run as `python -m bench.tap`.

The bots take turns, round by round, so that a change in the machine's speed meets them all.
"""

import asyncio
import statistics
import sys
from contextlib import AsyncExitStack

from bench.stage import LATE, cpu_seconds, daily_after, stage
from tests.winning import WINNING_MOVES

ROUNDS = 7
GAMES_A_ROUND = 3
TAPS = WINNING_MOVES[LATE:-1]


async def real_round(discord, bot):
    """Milliseconds of CPU time a tap."""
    tables = [await daily_after(discord.player(), LATE) for _ in range(GAMES_A_ROUND)]
    before = cpu_seconds(bot)
    for table in tables:
        for move in TAPS:
            table = await table.move(move)
        assert "103/104 up" in table.text
    return (cpu_seconds(bot) - before) * 1000 / (GAMES_A_ROUND * len(TAPS))


async def yardstick_round(discord, bot):
    table = await discord.player().slash("play")
    before = cpu_seconds(bot)
    for _ in range(GAMES_A_ROUND * len(TAPS)):
        table = await table.tap("Draw")
    return (cpu_seconds(bot) - before) * 1000 / (GAMES_A_ROUND * len(TAPS))


async def compare(*entrants):
    """The median of each (round, stage) pair, after a round in which sprites and caches fill."""
    async with AsyncExitStack() as stages:
        ready = [(play, await stages.enter_async_context(staged)) for play, staged in entrants]
        rounds = [[await play(*parts) for play, parts in ready] for _ in range(1 + ROUNDS)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


async def main():
    yardstick = (sys.executable, "-m", "bench.yardsticks")
    real, plain, floor = await compare(
        (real_round, stage()),
        (yardstick_round, stage((*yardstick, "plain"))),
        (yardstick_round, stage((*yardstick, "floor"))),
    )
    print(f"CPU time of a tap, moves {LATE + 1} to {LATE + len(TAPS)} of a daily")
    print(f"  this bot   {real:6.2f} ms")
    print(f"  plain bot  {plain:6.2f} ms, of which this bot takes {real / plain:.2f}")
    print(f"  floor      {floor:6.2f} ms, of which this bot takes {real / floor:.2f}")


if __name__ == "__main__":
    asyncio.run(main())
