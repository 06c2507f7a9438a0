"""How one player's heavy requests delay the others' taps. Run as `python -m bench.neighbours`."""

import asyncio
from contextlib import suppress

from bench.crowd import Crowd
from bench.stage import daily_after, resident_mib, stage
from solitaire.deals import deal
from solitaire.lines import MOVE_LIMIT
from solitaire.moves import Move, write_moves
from tests.winning import WINNING_MOVES, WON_DEAL

PLAYERS, RATE, SECONDS = 50, 25, 15
FLOOD_RATE = 50
MOVES_A_LINE = 300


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
        assert (await table.tap("Replay")).message["attachments"]


async def searches(player):
    while True:
        assert (await player.slash("practice", difficulty="hard")).turn


async def flood(table):
    while True:
        await table.start_tap("Draw")
        await asyncio.sleep(1 / FLOOD_RATE)


async def main():
    async with stage() as (discord, bot):
        crowd = await Crowd(discord).gather(PLAYERS)
        usual = await finished(discord.player(), WINNING_MOVES)
        longest = await finished(discord.player(), longest_game())
        nuisances = {
            "nothing else": asyncio.Event().wait(),
            f"a flood of {FLOOD_RATE} taps a second": flood(await daily_after(discord.player(), 0)),
            f"replays of {len(WINNING_MOVES)} moves": replays(usual),
            f"replays of {len(longest_game()):,} moves": replays(longest),
            "searches for hard deals": searches(discord.player()),
        }
        print(f"{RATE} taps a second for {SECONDS} s, beside")
        for name, nuisance in nuisances.items():
            running = asyncio.create_task(nuisance)
            print(f"  {name}: {await crowd.tap(RATE, SECONDS)}")
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
        print(f"The worker ends at {max(map(resident_mib, bot.workers())):.0f} MiB resident")


if __name__ == "__main__":
    asyncio.run(main())
