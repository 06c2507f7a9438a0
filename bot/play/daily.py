"""The daily challenge: one deal for everyone, that can be won, and one attempt each."""

import asyncio
from calendar import MONDAY, TUESDAY
from datetime import date
from functools import partial

from bot.play.attempts import Overlap, begin_day, overlap, remember_attempts, start_or_resume
from bot.play.calendar import DAY
from bot.play.house import House, secret_numbers
from bot.play.starting import CANDIDATES
from bot.play.table import Table
from bot.play.visitors import Visitor
from bot.store import dailies
from bot.store.records import DaysGame, Kind
from solitaire.solver import Difficulty, find_deal

__all__ = [
    "Overlap",
    "attempt",
    "candidates",
    "deal_for",
    "difficulty_of",
    "overlap",
    "prepare",
    "remember_attempts",
]

_GENTLE_DAYS = (MONDAY, TUESDAY)
_GENTLE_CANDIDATES = 20_000
"""About 1 deal in 300 is gentle."""


async def attempt(house: House, visitor: Visitor) -> Table:
    """Start or resume today's attempt. At a first start this waits for the deal to be chosen."""
    day = house.calendar.today()
    return await start_or_resume(house, visitor, Kind.DAILY, day, await _daily(house, day))


async def prepare(house: House) -> None:
    """Choose today's and tomorrow's deals ahead of the first player, and tidy up after old ones."""
    today = house.calendar.today()
    await begin_day(house, today)
    async with house.database.writing() as db:
        await dailies.forget_spent(db, through=house.calendar.last_closed_day())
    for day in (today, today + DAY):
        await deal_for(house, day)


async def deal_for(house: House, day: date) -> int:
    """A day's deal: the first of its candidates that has the day's difficulty. It never changes."""
    return (await _daily(house, day)).number


async def difficulty_of(house: House, day: date) -> Difficulty:
    return (await _daily(house, day)).difficulty


def candidates(seed: str, day: date, count: int = CANDIDATES) -> list[int]:
    return secret_numbers(seed, f"daily {day}", count)


async def _daily(house: House, day: date) -> DaysGame:
    while (stored := await _stored(house, day)) is None:
        async with house.choosing_daily:
            if await _stored(house, day) is None:
                found = await _search(house, day)
                async with house.database.writing() as db:
                    await dailies.settle_deal(db, day, found.number, found.difficulty)
    return stored


async def _search(house: House, day: date) -> DaysGame:
    gentle = {Difficulty.GENTLE: _GENTLE_CANDIDATES} if day.weekday() in _GENTLE_DAYS else {}
    for difficulty, count in (gentle | {Difficulty.EASY: CANDIDATES}).items():
        numbers = await asyncio.to_thread(candidates, house.daily_seed, day, count)
        if number := await house.searches.run_for_everyone(partial(find_deal, numbers, difficulty)):
            return DaysGame(number, difficulty)
    raise RuntimeError(f"The fair player won none of the candidates for {day}.")


async def _stored(house: House, day: date) -> DaysGame | None:
    async with house.database.reading() as db:
        return await dailies.daily(db, day)
