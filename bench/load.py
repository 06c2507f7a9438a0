"""500 players on one process: 80 taps a second for 5 minutes, then faster until it stops holding.

Run as `python -m bench.load`. The stand-in runs on the same machine, and takes its share of it.
"""

import asyncio
import gc

from bench.crowd import Crowd
from bench.stage import cpu_seconds, resident_mib, stage
from tests.standin.records import moves_of

PLAYERS = 500
STEADY_RATE, STEADY_SECONDS = 80, 300
RATES, STEP_SECONDS = range(90, 301, 10), 15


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


async def main():
    async with stage() as (discord, bot):
        crowd = await Crowd(discord).gather(PLAYERS)
        gc.disable()  # A pause in the stand-in would be blamed on the bot.
        await holds(crowd, bot, STEADY_RATE, STEADY_SECONDS)
        for rate in RATES:
            if not await holds(crowd, bot, rate, STEP_SECONDS):
                break
        # Far past its limit the bot must be slow, but should still miss no deadline.
        await holds(crowd, bot, 2 * rate, STEP_SECONDS)
        stored = {it: len(await moves_of(bot.database_url, it)) for it in crowd.shown}
        print("Games that differ from their last table:", len(stored.items() - crowd.shown.items()))


if __name__ == "__main__":
    asyncio.run(main())
