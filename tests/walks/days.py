"""The questions and refusals of `/daily` and `/puzzle`."""

from tests.support.habit import begin_day
from tests.support.puzzles import hard_puzzle


async def walk(room):
    ann = room.player("Ann")
    for day in ("02-03", "03-02", "03-09", "03-10"):
        await begin_day(room, day)
    await ann.actor.autocomplete(ann.channel, "daily", "day", "")
    for typed in ("2/3", "soon", "today", "tomorrow", "2026-03-05", "2020-01-01"):
        await ann.slash("daily", day=typed)
    await ann.slash("puzzle", number="1", difficulty="easy")
    await ann.slash("daily")
    await ann.slash("puzzle")

    bob = room.player("Bob")
    await bob.slash("puzzle")
    await bob.move(hard_puzzle().solution)

    room.clock.set("2026-03-11T00:30Z")
    await ann.slash("daily")
    await ann.slash("puzzle")
    await ann.slash("puzzle", day="yesterday")
