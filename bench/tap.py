"""The CPU time of a tap late in a game, in the whole process. Run as `python -m bench.tap`.

The bots take turns, round by round, so that a change in the machine's speed meets them all.
"""

import asyncio
import sys
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from functools import partial
from operator import truediv
from statistics import median

from bench.brief import size
from bench.stage import LATE, cpu_seconds, daily_after, stage
from bot.store import schema
from bot.store.database import Database
from solitaire.history import History
from solitaire.moves import write_moves
from tests.support.winning import WINNING_MOVES, WON_DEAL

ROUNDS = size(21, 1)
TAPS = WINNING_MOVES[LATE : size(-1, LATE + 10)]


async def own_table(discord, bot, locale="en-US"):
    player = replace(discord.player(), locale=locale)
    return await time_taps(bot, await daily_after(player, LATE))


async def shared_table(discord, bot):
    """The same game as the others, tapped by one player. A second would have to wait."""
    table = await discord.player().slash("together", game="deal")
    async with aclosing(Database(bot.database_url)) as database, database.writing() as db:
        same = {"deal": WON_DEAL, "history": History(), "cards_up": 0}
        await db.execute(schema.games.update().filter_by(id=table.ref.game_id), same)
        await db.execute(
            schema.players.update().where(schema.players.c.id < 0), {"autoplay": False}
        )
    return await time_taps(bot, await table.type(write_moves(WINNING_MOVES[:LATE])))


async def time_taps(bot, table):
    """Milliseconds of CPU time a tap."""
    before = cpu_seconds(bot)
    for move in TAPS:
        table = await table.move(move)
    assert table.ref.revision == 1 + len(TAPS)
    return (cpu_seconds(bot) - before) * 1000 / len(TAPS)


async def yardstick_round(discord, bot):
    table = await discord.player().slash("play")
    before = cpu_seconds(bot)
    for _ in TAPS:
        table = await table.tap("Draw")
    return (cpu_seconds(bot) - before) * 1000 / len(TAPS)


async def compare(*entrants):
    """The times of each (round, stage) pair, after a round in which sprites and caches fill."""
    async with AsyncExitStack() as stages:
        ready = [(play, await stages.enter_async_context(staged)) for play, staged in entrants]
        rounds = [[await play(*parts) for play, parts in ready] for _ in range(1 + ROUNDS)]
    return list(zip(*rounds[1:], strict=True))


def ratio(times, others):
    """Each round is compared with itself, since the machine's speed changes between rounds."""
    return median(map(truediv, times, others))


async def main():
    yardstick = (sys.executable, "-m", "bench.yardsticks")
    shared, russian, real, plain, floor = await compare(
        (shared_table, stage()),
        (partial(own_table, locale="ru"), stage()),
        (own_table, stage()),
        (yardstick_round, stage((*yardstick, "plain"))),
        (yardstick_round, stage((*yardstick, "floor"))),
    )
    print(f"CPU time of a tap, moves {LATE + 1} to {LATE + len(TAPS)} of a daily")
    print(f"  this bot   {median(real):6.2f} ms")
    for name, times in {"shared": shared, "in Russian": russian}.items():
        print(f"  {name:10} {median(times):6.2f} ms, or {ratio(times, real):.2f} times as much")
    for name, times in {"plain bot": plain, "floor": floor}.items():
        print(
            f"  {name:10} {median(times):6.2f} ms, of which this bot takes {ratio(real, times):.2f}"
        )


if __name__ == "__main__":
    asyncio.run(main())
