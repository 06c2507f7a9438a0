"""Today's puzzle, practice puzzles and the lessons."""

import secrets
from calendar import FRIDAY, MONDAY
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.busy import Busy
from bot.play.attempts import start_or_resume
from bot.play.calendar import DAY
from bot.play.house import House, secret_numbers
from bot.play.starting import start
from bot.play.table import Table
from bot.play.visitors import Visitor
from bot.store import dailies
from bot.store.records import DaysGame, Kind
from solitaire.errors import Refusal
from solitaire.layout import Layout
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty, Verdict
from solitaire.solver.puzzle_solving.grading import find_puzzle, grade_puzzle

CANDIDATES = 2_000
"""How many puzzles a search may try: so many that none qualifying is not worth planning for."""
_SHORT_NUMBERS = 999_999
"""A practice puzzle's number is no secret, so it is one that a friend can be told."""


class Preview(NamedTuple):
    """What anyone may see of a day's puzzle."""

    layout: Layout
    par: int | None
    difficulty: Difficulty


async def attempt(house: House, visitor: Visitor) -> Table:
    """Start or resume today's puzzle. At a first start this waits for it to be chosen."""
    day = house.calendar.today()
    return await start_or_resume(house, visitor, Kind.PUZZLE, day, await _puzzle(house, day))


async def preview(house: House, day: date) -> Preview:
    chosen = await _puzzle(house, day)
    return Preview(puzzle(chosen.number).layout, chosen.par, chosen.difficulty)


async def prepare(house: House) -> None:
    """Choose today's and tomorrow's puzzles ahead of the first player."""
    today = house.calendar.today()
    for day in (today, today + DAY):
        await _puzzle(house, day)


async def of_difficulty(house: House, visitor: Visitor, difficulty: Difficulty) -> Table:
    numbers = [secrets.randbelow(_SHORT_NUMBERS) + 1 for _ in range(CANDIDATES)]
    search = partial(find_puzzle, numbers, difficulty)
    found = await house.searches.run(search, player_id=visitor.id)
    if found is None:
        raise Busy("I couldn't find such a puzzle this time. Please try again.")
    kind = Kind.PRACTICE_PUZZLE
    return await start(house, visitor, kind, found.number, difficulty=difficulty, par=found.par)


async def numbered(house: House, visitor: Visitor, number: int) -> Table:
    grade = await house.searches.run(partial(grade_puzzle, number), player_id=visitor.id)
    if grade.verdict is not Verdict.WON:
        lost = grade.verdict is Verdict.LOST
        why = "can't be won" if lost else "is too hard for me to settle, so it may not be winnable"
        raise Refusal(f"Puzzle {number} {why}. Try another number, or choose a difficulty.")
    kind = Kind.PRACTICE_PUZZLE
    return await start(house, visitor, kind, number, difficulty=grade.difficulty, par=grade.par)


async def lesson(house: House, visitor: Visitor, number: int) -> Table:
    return await start(house, visitor, Kind.LESSON, number)


def difficulty_on(day: date) -> Difficulty:
    if day.weekday() == MONDAY:
        return Difficulty.GENTLE
    return Difficulty.EASY if day.weekday() < FRIDAY else Difficulty.HARD


async def _puzzle(house: House, day: date) -> DaysGame:
    """A day's puzzle: the first of its candidates that has the day's grade. It never changes."""
    if stored := await _stored(house, day):
        return stored
    async with house.choosing_puzzle:
        if stored := await _stored(house, day):
            return stored
        numbers = secret_numbers(house.daily_seed, f"puzzle {day}", CANDIDATES)
        difficulty = difficulty_on(day)
        found = await house.searches.run_for_everyone(partial(find_puzzle, numbers, difficulty))
        if found is None:
            raise RuntimeError(f"None of the candidates for {day} is a {difficulty} puzzle.")
        chosen = DaysGame(found.number, difficulty, found.par)
        async with house.database.writing() as db:
            return await dailies.settle_puzzle(db, day, chosen)


async def _stored(house: House, day: date) -> DaysGame | None:
    async with house.database.reading() as db:
        return await dailies.puzzle(db, day)
