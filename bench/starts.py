"""How long a graded `/play` waits for its secret cards. Run as `python -m bench.starts`.

The bot begins with no spare cards, and is measured once it has been up for two minutes.
"""

import asyncio
import time
from itertools import cycle, islice

from bench.brief import BRIEF, miss_target, size
from bench.stage import percentile, stage
from solitaire.solver import Difficulty

SECONDS_UP, STARTS, SECONDS_APART, BURST = size((120, 100, 3, 50), (0, 2, 0, 2))
MOST_SECONDS = 0.3
TOKEN_SECONDS = 15 * 60
"""As long as Discord lets a deferred answer take."""


async def table_from(request):
    """Return whether a request was answered with a table, and how long that took."""
    began = time.perf_counter()
    exchange = await request
    await asyncio.wait_for(exchange.answered.wait(), TOKEN_SECONDS)
    return bool(exchange.answer["attachments"]), time.perf_counter() - began


def play(discord, difficulty):
    request = discord.player().start_slash("play", difficulty=difficulty.value)
    return asyncio.create_task(table_from(request))


async def steady(discord):
    starts = []
    for difficulty in islice(cycle(Difficulty), STARTS):
        starts.append(play(discord, difficulty))
        await asyncio.sleep(SECONDS_APART)
    served, seconds = zip(*await asyncio.gather(*starts), strict=True)
    slow = percentile(seconds, 95)
    print(f"{STARTS} starts, {SECONDS_APART} s apart: {sum(served)} served")
    print(f"  95% within {slow * 1000:,.0f} ms, and all within {max(seconds) * 1000:,.0f} ms")
    return all(served) and slow <= MOST_SECONDS


async def burst(discord):
    """Have a crowd use up the easy deals, and then accept a challenge that needs one too."""
    card = await discord.player().slash("challenge", game="deal", difficulty="easy")
    starts = [play(discord, Difficulty.EASY) for _ in range(BURST)]
    await asyncio.sleep(SECONDS_APART)
    waiting = sum(not it.done() for it in starts)
    accepted, accept_seconds = await table_from(card.start_tap("Accept"))
    served, seconds = zip(*await asyncio.gather(*starts), strict=True)
    print(f"{BURST} starts at once: {sum(served)} served, all within {max(seconds):.1f} s")
    answer = "its cards" if accepted else "NO CARDS"
    print(f"  a first Accept, while {waiting} waited: {answer} in {accept_seconds:.1f} s")
    return all(served) and accepted


async def main():
    async with stage(spares=BRIEF) as (discord, _):
        await asyncio.sleep(SECONDS_UP)
        results = [await steady(discord), await burst(discord)]
    if not all(results):
        miss_target(f"All must be served, and 95% of single starts within {MOST_SECONDS} s.")


if __name__ == "__main__":
    asyncio.run(main())
