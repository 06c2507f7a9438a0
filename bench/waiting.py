"""How long players wait for a game or a hint. Run as `python -m bench.waiting [SECONDS_UP]`.

The bot begins with no spare cards for challenges, and is measured once it has been up for a minute.
"""

import asyncio
import sys
import time
from itertools import cycle, islice, product

from bench.brief import miss_target, size
from bench.stage import daily_after, percentile, resident_mib, stage
from bot.workers import QUEUE_LIMIT
from solitaire.solver import Difficulty
from tests.standin.players import PATIENCE_SECONDS
from tests.support.winning import WINNING_MOVES

SECONDS_UP = size(60, 0)
STARTS_OF_EACH, CROWD = size(10, 1), size(50, 4)
SLOW_JOBS = ["Show me a win", "Replay"]
MOST_START_SECONDS, MOST_CROWD_SECONDS, MOST_MIB = 0.3, 3, 150


async def timed(request):
    began = time.perf_counter()
    return await request, time.perf_counter() - began


def is_table(screen):
    return bool(screen.message["attachments"])


def verdict(holds):
    return "holds" if holds else "FAILS"


async def starts(discord):
    """Start every kind of game, one at a time, and one challenge of each sort."""
    graded = [{"difficulty": it.value} for it in Difficulty]
    commands = [(name, {}) for name in ("daily", "puzzle", "play", "practice")]
    commands += [(name, options) for name in ("practice", "puzzle") for options in graded]
    answers = [
        await timed(discord.player().slash(name, **options))
        for name, options in commands * STARTS_OF_EACH
    ]
    accepts = []
    for game in ("puzzle", "deal"):
        for options in graded:
            card = await discord.player().slash("challenge", game=game, **options)
            accepts.append(await timed(card.tap("Accept")))
    results = []
    for name, measured in {"starts by command": answers, "first Accepts": accepts}.items():
        served = sum(is_table(screen) for screen, _ in measured)
        slow = percentile([seconds for _, seconds in measured], 95)
        results.append(served == len(measured) and slow < MOST_START_SECONDS)
        figures = f"{served} served, 95% within {slow * 1000:,.0f} ms"
        print(f"{len(measured)} {name}: {figures}: {verdict(results[-1])}")
    return all(results)


async def at_once(name, requests):
    answers, seconds = await timed(asyncio.gather(*requests))
    served = sum(map(is_table, answers))
    holds = served == len(answers) and seconds < MOST_CROWD_SECONDS
    print(f"{len(answers)} {name} at once: {served} served in {seconds:.2f} s: {verdict(holds)}")
    return holds


async def screen_with(label, player):
    """Have a player lose a game, and return the screen with the button for a slow job."""
    if label == "Replay":
        table = await daily_after(player, len(WINNING_MOVES) // 2)
    else:
        table = await (await player.slash("practice", difficulty="hard")).type("d" * 40)
    ended = await table.give_up()
    return ended if label in ended.buttons else await ended.tap("Review")


async def keep_asking(screen, label, queue_full):
    while True:
        if "A lot of players" in (await screen.tap(label)).text:
            queue_full.set()
        await asyncio.sleep(1)


async def crowds(discord):
    """Have crowds start games and ask for hints, while more ask for slow jobs than can queue."""
    labels = SLOW_JOBS * (QUEUE_LIMIT // 2 + 2)
    asking = [(await screen_with(label, discord.player()), label) for label in labels]
    queue_full, sorts = asyncio.Event(), cycle(product(("practice", "puzzle"), Difficulty))
    async with asyncio.TaskGroup() as tasks:
        nuisances = [tasks.create_task(keep_asking(*it, queue_full)) for it in asking]
        await asyncio.wait_for(queue_full.wait(), PATIENCE_SECONDS)
        starting = [
            tasks.create_task(discord.player().slash(name, difficulty=grade.value))
            for name, grade in islice(sorts, CROWD)
        ]
        started = await at_once("practice starts", starting)
        hinted = await at_once("hints", [it.result().tap("Hint") for it in starting])
        for task in nuisances:
            task.cancel()
    return started and hinted


async def watch_memory(process, seen):
    while True:
        seen.append(resident_mib(process))
        await asyncio.sleep(0.05)


async def main(seconds_up):
    async with stage(spares=False) as (discord, bot):
        memory = []
        watching = asyncio.create_task(watch_memory(bot.process, memory))
        await asyncio.sleep(seconds_up)
        results = [await starts(discord), await crowds(discord), max(memory) <= MOST_MIB]
        watching.cancel()
        print(f"The bot's process: at most {max(memory):.0f} MiB: {verdict(results[-1])}")
    if not all(results):
        miss_target("A target is missed.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else SECONDS_UP))
