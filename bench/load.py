"""500 players on one process: the fastest rate of taps that it holds for 5 minutes, and twice that.

Run as `python -m bench.load`. The stand-in runs on the same machine, and takes its share of it.
"""

import asyncio
import gc
import sys

from bench.crowd import Crowd
from bench.stage import cpu_seconds, resident_mib, stage
from tests.standin.records import moves_of

PLAYERS = 500
RATES = range(20, 301, 10)
STEP_SECONDS, STEADY_SECONDS = 15, 300


async def holds(crowd, bot, rate, seconds):
    gc.collect()
    cpu, written = cpu_seconds(bot), bot.process.io_counters().write_bytes
    tally = await crowd.tap(rate, seconds)
    cpu, written = cpu_seconds(bot) - cpu, bot.process.io_counters().write_bytes - written
    taps = len(tally.seconds)
    print(f"{rate} a second for {seconds} s {'holds' if tally.holds else 'FAILS'}. {tally}")
    print(
        f"  a tap takes {cpu * 1000 / taps:.1f} ms of CPU time and writes"
        f" {written / 1024 / taps:.0f} KiB; {resident_mib(bot.process):.0f} MiB resident"
    )
    return tally.holds


async def fastest_steady_rate(crowd, bot):
    """Goes up in short steps until one fails, and then down in long ones until one holds."""
    held = []
    for rate in RATES:
        if not await holds(crowd, bot, rate, STEP_SECONDS):
            break
        held.append(rate)
    for rate in reversed(held):
        if await holds(crowd, bot, rate, STEADY_SECONDS):
            return rate
    sys.exit("No rate holds.")


async def main():
    async with stage() as (discord, bot):
        crowd = await Crowd(discord).gather(PLAYERS)
        gc.disable()  # A pause in the stand-in would be blamed on the bot.
        rate = await fastest_steady_rate(crowd, bot)
        # Far past its limit the bot must be slow, but should still miss no deadline.
        await holds(crowd, bot, 2 * rate, STEP_SECONDS)
        stored = {it: len(await moves_of(bot.database_url, it)) for it in crowd.shown}
        print("Games that differ from their last table:", len(stored.items() - crowd.shown.items()))


if __name__ == "__main__":
    asyncio.run(main())
