"""The memory of the bot's own process, by games and by servers. Run as `python -m bench.memory`."""

import asyncio

from bench.stage import resident_mib, stage
from bot.chat import ids
from tests.standin.payloads import CHANNELS_A_SERVER, ROLES_A_SERVER, SERVER_ID, server

GAMES, WARMING_UP, AT_ONCE = 10_000, 500, 10
SERVERS = 2_500
"""The most that Discord puts on one shard."""


async def short_game(player):
    """A new player's ranked game: a tap, and giving up."""
    table = await (await player.slash("play")).tap("Draw")
    assert "gave up" in (await table.press(ids.GIVE_UP(table.ref))).text


async def play(discord, games):
    async def one_after_another():
        for _ in range(games // AT_ONCE):
            await short_game(discord.player())

    await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))


async def main():
    async with stage() as (discord, bot):
        print(f"Connected: {resident_mib(bot.process):.1f} MiB resident")
        for name, games in {"the first": WARMING_UP, "another": GAMES}.items():
            await play(discord, games)
            print(f"After {name} {games:,} games: {resident_mib(bot.process):.1f} MiB")
        for number in range(1, SERVERS):
            await discord.gateway.dispatch(0, "GUILD_CREATE", server(SERVER_ID + number * 1_000))
        await discord.player().slash("help")
        size = f"{CHANNELS_A_SERVER} channels and {ROLES_A_SERVER} roles"
        print(f"In {SERVERS:,} servers of {size}: {resident_mib(bot.process):.1f} MiB")


if __name__ == "__main__":
    asyncio.run(main())
