"""Today's puzzle, practice puzzles and the lessons."""

from calendar import FRIDAY, MONDAY
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.clock import DAY
from bot.features.daily.service import start_or_resume
from bot.features.puzzles import queries
from bot.games.new_games import PUZZLE_CANDIDATES, fresh_number, start
from bot.games.secrets import secret_numbers
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.kinds import Kind
from bot.store.records import DaysGame
from solitaire import graded
from solitaire.errors import Refusal
from solitaire.layout import Layout
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty, Verdict
from solitaire.solver.puzzle_solving.grading import find_puzzle, grade_puzzle


class Preview(NamedTuple):
    """What anyone may see of a day's puzzle."""

    layout: Layout
    par: int | None
    difficulty: Difficulty


async def attempt(services: Services, user: User) -> GameView:
    """Start or resume today's puzzle. At a first start this waits for it to be chosen."""
    day = services.calendar.today()
    return await start_or_resume(services, user, Kind.PUZZLE, day, await _puzzle(services, day))


async def preview(services: Services, day: date) -> Preview:
    chosen = await _puzzle(services, day)
    return Preview(puzzle(chosen.number).layout, chosen.par, chosen.difficulty)


async def prepare(services: Services) -> None:
    """Choose today's and tomorrow's puzzles ahead of the first player."""
    today = services.calendar.today()
    for day in (today, today + DAY):
        await _puzzle(services, day)


async def of_difficulty(services: Services, user: User, difficulty: Difficulty) -> GameView:
    kind, pars = Kind.PRACTICE_PUZZLE, graded.puzzles(difficulty)
    number = await fresh_number(services, user, kind, pars)
    return await start(services, user, kind, number, difficulty=difficulty, par=pars[number])


async def numbered(services: Services, user: User, number: int) -> GameView:
    grade = await services.workers.run(partial(grade_puzzle, number), player_id=user.id)
    if grade.verdict is not Verdict.WON:
        lost = grade.verdict is Verdict.LOST
        why = "can't be won" if lost else "is too hard for me to settle, so it may not be winnable"
        raise Refusal(f"Puzzle {number} {why}. Try another number, or choose a difficulty.")
    kind = Kind.PRACTICE_PUZZLE
    return await start(services, user, kind, number, difficulty=grade.difficulty, par=grade.par)


def difficulty_on(day: date) -> Difficulty:
    if day.weekday() == MONDAY:
        return Difficulty.GENTLE
    return Difficulty.EASY if day.weekday() < FRIDAY else Difficulty.HARD


async def _puzzle(services: Services, day: date) -> DaysGame:
    """A day's puzzle: the first of its candidates that has the day's grade. It never changes."""
    if stored := await _stored(services, day):
        return stored
    async with services.choosing_puzzle:
        if stored := await _stored(services, day):
            return stored
        numbers = secret_numbers(services.daily_seed, f"puzzle {day}", PUZZLE_CANDIDATES)
        difficulty = difficulty_on(day)
        found = await services.workers.run_for_everyone(partial(find_puzzle, numbers, difficulty))
        if found is None:
            raise RuntimeError(f"None of the candidates for {day} is a {difficulty} puzzle.")
        chosen = DaysGame(found.number, difficulty, found.par)
        async with services.database.writing() as db:
            return await queries.settle_puzzle(db, day, chosen)


async def _stored(services: Services, day: date) -> DaysGame | None:
    async with services.database.reading() as db:
        return await queries.puzzle(db, day)
