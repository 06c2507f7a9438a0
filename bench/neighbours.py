"""How one player's heavy requests delay the others' taps. Run as `python -m bench.neighbours`."""

import asyncio
import random
from contextlib import aclosing, suppress
from dataclasses import replace

from bench.brief import size
from bench.crowd import Crowd
from bench.stage import daily_after, resident_mib, stage
from bot.chat import ids
from bot.store import games
from bot.store.database import Database
from solitaire.deals import deal
from solitaire.history import History
from solitaire.lines import MOVE_LIMIT
from solitaire.moves import Move, write_moves
from tests.standin.records import games_of
from tests.support.winning import WINNING_MOVES, WON_DEAL

PLAYERS, RATE, SECONDS = size(50, 10), 25, size(15, 1)
FLOOD_RATE = 50
MOVES_A_LINE = 300
EXPORTED_GAMES = size(10_000, 10)


def longest_game():
    """The winning line, padded to the move limit by one card going to and fro."""
    position = deal(WON_DEAL)
    for count, move in enumerate(WINNING_MOVES):
        for there in (it for it in position.layout.legal_moves() if it.between_columns):
            back = Move(there.target, there.source)
            if back in position.after(there).layout.legal_moves():
                padding = (there, back) * ((MOVE_LIMIT - len(WINNING_MOVES)) // 2)
                return (*WINNING_MOVES[:count], *padding, *WINNING_MOVES[count:])
        position = position.after(move)
    raise AssertionError("No card can go to and fro.")


async def finished(player, moves):
    table = await daily_after(player, 0)
    for start in range(0, len(moves), MOVES_A_LINE):
        table = await table.type(write_moves(moves[start : start + MOVES_A_LINE]))
    return table


async def replays(table):
    while True:
        assert (await table.press(ids.REPLAY(table.ref))).message["attachments"]


async def win_searches(player):
    while True:
        table = await (await player.slash("practice", difficulty="hard")).type("d" * 40)
        await (await (await table.give_up()).tap("Review")).tap("Show me a win")


async def exports(player):
    while True:
        part = await (await player.slash("settings")).tap("Export my data")
        while part.buttons:
            part = await part.tap("Export the next part")
        assert part.message["attachments"]


async def with_many_games(player, url):
    await player.slash("practice")
    (game,) = await games_of(url, player)
    chance, moves = random.Random(40), longest_game()
    async with aclosing(Database(url)) as database:
        for number in range(EXPORTED_GAMES):
            # Shuffled, so that they compress no better than real ones. An export replays none.
            history = History(((), tuple(chance.sample(WINNING_MOVES * 9, len(moves)))))
            async with database.writing() as db:
                await games.add(db, replace(game, id=f"game{number}", history=history))
    return player


async def watch_memory(process, seen):
    while True:
        seen.append(resident_mib(process))
        await asyncio.sleep(0.05)


async def flood(table):
    while True:
        await table.start_tap("Draw")
        await asyncio.sleep(1 / FLOOD_RATE)


async def main():
    async with stage() as (discord, bot):
        crowd = await Crowd(discord).gather(PLAYERS)
        usual = await finished(discord.player(), WINNING_MOVES)
        longest = await finished(discord.player(), longest_game())
        hoarder = await with_many_games(discord.player(), bot.database_url)
        nuisances = {
            "nothing else": asyncio.Event().wait(),
            f"a flood of {FLOOD_RATE} taps a second": flood(await daily_after(discord.player(), 0)),
            f"replays of {len(WINNING_MOVES)} moves": replays(usual),
            f"replays of {len(longest_game()):,} moves": replays(longest),
            "searches for a win": win_searches(discord.player()),
            f"exports of {EXPORTED_GAMES:,} long games": exports(hoarder),
        }
        print(f"{RATE} taps a second for {SECONDS} s, beside")
        for name, nuisance in nuisances.items():
            memory = []
            running = asyncio.gather(nuisance, watch_memory(bot.process, memory))
            print(f"  {name}: {await crowd.tap(RATE, SECONDS)}; at most {max(memory):.0f} MiB")
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
        print(f"The worker ends at {max(map(resident_mib, bot.workers())):.0f} MiB resident")


if __name__ == "__main__":
    asyncio.run(main())
