"""The CPU time of a tap late in a game, in the whole process. Run as `python -m bench.tap`.

The bots take turns, round by round, so that a change in the machine's speed meets them all.
"""

import asyncio
import statistics
import sys
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from functools import partial
from itertools import cycle

from bench.stage import LATE, cpu_seconds, daily_after, stage
from bot.store import schema
from bot.store.database import Database
from solitaire.history import History
from solitaire.moves import write_moves
from tests.winning import WINNING_MOVES, WON_DEAL

ROUNDS = 7
GAMES_A_ROUND = 3
TAPS = WINNING_MOVES[LATE:-1]


async def own_tables(discord, bot, locale="en-US"):
    players = [replace(discord.player(), locale=locale) for _ in range(GAMES_A_ROUND)]
    return await time_taps(bot, [(await daily_after(it, LATE), [it]) for it in players])


async def shared_tables(discord, bot):
    """Four friends take turns, in a game that has been made the same as the others."""
    games = []
    for _ in range(GAMES_A_ROUND):
        friends = [discord.player() for _ in range(4)]
        table = await friends[0].slash("together", game="deal")
        async with aclosing(Database(bot.database_url)) as database, database.writing() as db:
            same = {"deal": WON_DEAL, "history": History(), "cards_up": 0}
            await db.execute(schema.games.update().filter_by(id=table.ref.game_id), same)
            await db.execute(
                schema.players.update().where(schema.players.c.id < 0), {"autoplay": False}
            )
        games.append((await table.type(write_moves(WINNING_MOVES[:LATE])), friends))
    return await time_taps(bot, games)


async def time_taps(bot, games):
    """Milliseconds of CPU time a tap."""
    before = cpu_seconds(bot)
    for table, players in games:
        for move, player in zip(TAPS, cycle(players)):
            table = await table.seen_by(player).move(move)
        assert table.ref.revision == 1 + len(TAPS)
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
    real, shared, russian, plain, floor = await compare(
        (own_tables, stage()),
        (shared_tables, stage()),
        (partial(own_tables, locale="ru"), stage()),
        (yardstick_round, stage((*yardstick, "plain"))),
        (yardstick_round, stage((*yardstick, "floor"))),
    )
    print(f"CPU time of a tap, moves {LATE + 1} to {LATE + len(TAPS)} of a daily")
    print(f"  this bot   {real:6.2f} ms")
    print(f"  shared     {shared:6.2f} ms, or {shared / real:.2f} times as much")
    print(f"  in Russian {russian:6.2f} ms, or {russian / real:.2f} times as much")
    print(f"  plain bot  {plain:6.2f} ms, of which this bot takes {real / plain:.2f}")
    print(f"  floor      {floor:6.2f} ms, of which this bot takes {real / floor:.2f}")


if __name__ == "__main__":
    asyncio.run(main())
