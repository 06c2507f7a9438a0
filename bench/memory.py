"""The memory of the bot and its workers together. Run as `python -m bench.memory`."""

import asyncio

from bench.brief import miss_target, size
from bench.stage import stage, total_mib
from bench.waiting import SLOW_JOBS, screen_with, verdict
from bot.chat import ids
from bot.workers import IDLE_SECONDS
from tests.standin.payloads import CHANNELS_A_SERVER, ROLES_A_SERVER, SERVER_ID, server
from tests.standin.records import settle_dailies

GAMES, WARMING_UP, AT_ONCE = size(10_000, 10), size(500, 10), 10
SERVERS = size(2_500, 10)
"""The most that Discord puts on one shard."""
MOST_BUSY_MIB, MOST_IDLE_MIB = 210, 150


async def short_game(player):
    """A new player's ranked game: a tap, and giving up."""
    table = await (await player.slash("play")).tap("Draw")
    assert "gave up" in (await table.press(ids.GIVE_UP(table.ref))).text


async def play(discord, games):
    async def one_after_another():
        for _ in range(games // AT_ONCE):
            await short_game(discord.player())

    await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))


async def peak_with_every_job(discord, bot):
    """Ask for hints, a review, a replay and a search for a win at once, during a refill."""
    asking = [(await screen_with(label, discord.player()), label) for label in SLOW_JOBS]
    lost = await (await discord.player().slash("practice", deal="5")).type("d" * 40)
    asking.append((await lost.give_up(), "Review"))
    for deal in range(1, AT_ONCE + 1):
        asking.append((await discord.player().slash("practice", deal=str(deal)), "Hint"))
    jobs, peak = asyncio.gather(*(screen.tap(label) for screen, label in asking)), 0
    while not jobs.done():
        peak = max(peak, total_mib(bot.process))
        await asyncio.sleep(0.05)
    await jobs
    return peak


async def busy_and_idle():
    async with stage(spares=False) as (discord, bot):
        await play(discord, WARMING_UP)
        busy = await peak_with_every_job(discord, bot)
        print(f"With every kind of job at once: {busy:.0f} MiB: {verdict(busy <= MOST_BUSY_MIB)}")
        await settle_dailies(bot.database_url)  # With its spares, so that the refill ends.
        await asyncio.sleep(size(IDLE_SECONDS + 30, 0))
        idle = total_mib(bot.process)
        print(f"Idle afterwards: {idle:.0f} MiB: {verdict(idle < MOST_IDLE_MIB)}")
    return busy <= MOST_BUSY_MIB and idle < MOST_IDLE_MIB


async def growth():
    async with stage() as (discord, bot):
        print(f"Connected: {total_mib(bot.process):.1f} MiB")
        for name, games in {"the first": WARMING_UP, "another": GAMES}.items():
            await play(discord, games)
            print(f"After {name} {games:,} games: {total_mib(bot.process):.1f} MiB")
        for number in range(1, SERVERS):
            await discord.gateway.dispatch(0, "GUILD_CREATE", server(SERVER_ID + number * 1_000))
        await discord.player().slash("help")
        size = f"{CHANNELS_A_SERVER} channels and {ROLES_A_SERVER} roles"
        print(f"In {SERVERS:,} servers of {size}: {total_mib(bot.process):.1f} MiB")


async def main():
    holds = await busy_and_idle()
    await growth()
    if not holds:
        miss_target("A target is missed.")


if __name__ == "__main__":
    asyncio.run(main())
