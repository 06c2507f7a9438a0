"""500 players on one process: the fastest rate of taps that it holds for 5 minutes, and twice that.

Run as `python -m bench.load`, or name the rates to try for 5 minutes: `python -m bench.load 100`.
The stand-in runs on the same machine, and takes its share of it.
"""

import asyncio
import gc
import sys
from functools import partial

from bench.brief import miss_target, size
from bench.crowd import Crowd
from bench.stage import cpu_seconds, resident_mib, stage
from tests.standin.records import moves_of

PLAYERS = size(500, 10)
RATES = range(20, size(401, 21), 10)
STEP_SECONDS, STEADY_SECONDS = size((15, 300), (1, 1))


async def holds(crowd, bots, rate, seconds, meters):
    """Report a spell of taps. Each meter reads a running total, which is given for each tap."""
    meters = {"ms of CPU time": lambda: sum(map(cpu_seconds, bots)) * 1000} | meters
    gc.collect()
    before = {unit: read() for unit, read in meters.items()}
    tally = await crowd.tap(rate, seconds)
    taps = len(tally.seconds)
    costs = (f"{(read() - before[unit]) / taps:.1f} {unit}" for unit, read in meters.items())
    memory = max(resident_mib(bot.process) for bot in bots)
    print(f"{rate} a second for {seconds} s {'holds' if tally.holds else 'FAILS'}. {tally}")
    print(f"  a tap: {', '.join(costs)}; {memory:.0f} MiB a process", flush=True)
    return tally.holds


async def fastest_steady_rate(holds_at):
    """Goes up in short steps until one fails, and then down in long ones until one holds."""
    held = []
    for rate in RATES:
        if not await holds_at(rate, STEP_SECONDS):
            break
        held.append(rate)
    for rate in reversed(held):
        if await holds_at(rate, STEADY_SECONDS):
            return rate
    return None


async def main(rates):
    async with stage() as (discord, bot):
        crowd = await Crowd(discord).gather(PLAYERS)
        meters = {"KiB written": lambda: bot.process.io_counters().write_bytes / 1024}
        holds_at = partial(holds, crowd, [bot], meters=meters)
        gc.disable()  # A pause in the stand-in would be blamed on the bot.
        if rates:
            held = [rate for rate in rates if await holds_at(rate, STEADY_SECONDS)]
            fastest = max(held, default=None)
        else:
            fastest = await fastest_steady_rate(holds_at)
        # Far past its limit the bot must be slow, but should still miss no deadline.
        await holds_at(2 * (fastest or RATES[0]), STEP_SECONDS)
        stored = {it: len(await moves_of(bot.database_url, it)) for it in crowd.shown}
        print("Games that differ from their last table:", len(stored.items() - crowd.shown.items()))
    if fastest is None:
        miss_target("No rate holds.")


if __name__ == "__main__":
    asyncio.run(main([int(rate) for rate in sys.argv[1:]]))
