"""Chooses each day's puzzle, and starts it and practice puzzles."""

from dataclasses import replace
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
from bot.kinds import Kind, difficulty_on
from bot.store import days, games
from bot.store.records.games import DaysGame, Outcome
from solitaire import graded
from solitaire.errors import Refusal
from solitaire.layout import Layout
from solitaire.phrases import Phrase
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty, Verdict
from solitaire.solver.puzzle_solving.grading import find_puzzle, grade_puzzle


class Preview(NamedTuple):
    """What anyone may see of a day's puzzle."""

    layout: Layout
    par: int | None
    difficulty: Difficulty


async def attempt(services: Services, user: User) -> GameView:
    """Start or resume today's puzzle. Only a bot that has just started must first find it."""
    day = services.calendar.today()
    table = await start_or_resume(services, user, Kind.PUZZLE, day, await _puzzle(services, day))
    if await _needs_answer(services, user.id, day - DAY):
        return replace(table, answer_day=day - DAY)
    return table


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


async def listed(services: Services, user: User, number: int) -> GameView | None:
    """Start a puzzle by its number if it was graded beforehand, and so needs no search."""
    for difficulty in Difficulty:
        if par := graded.puzzles(difficulty).get(number):
            kind = Kind.PRACTICE_PUZZLE
            return await start(services, user, kind, number, difficulty=difficulty, par=par)
    return None


async def unlisted(services: Services, user: User, number: int) -> GameView:
    """Grade a puzzle by a search, and start it if it can be won."""
    grade = await services.workers.run_review(partial(grade_puzzle, number))
    if grade.verdict is Verdict.LOST:
        raise Refusal(
            Phrase(
                "Puzzle {number} can't be won. Try another number, or choose a difficulty.",
                number=str(number),
            )
        )
    if grade.verdict is not Verdict.WON:
        raise Refusal(
            Phrase(
                "Puzzle {number} is too hard for me to settle, so it may not be winnable. "
                "Try another number, or choose a difficulty.",
                number=str(number),
            )
        )
    kind = Kind.PRACTICE_PUZZLE
    return await start(services, user, kind, number, difficulty=grade.difficulty, par=grade.par)


async def _needs_answer(services: Services, player_id: int, day: date) -> bool:
    """Say whether a player tried the puzzle of a closed day, and has not solved it even late."""
    if day > services.calendar.last_closed_day():
        return False
    async with services.database.reading() as db:
        game = await games.attempt(db, player_id, day, Kind.PUZZLE)
        if game is None or not game.tries or game.outcome is Outcome.WON:
            return False
        late = await games.late_games(db, player_id, day, Kind.PRACTICE_PUZZLE)
    return all(it.outcome is not Outcome.WON for it in late)


async def _puzzle(services: Services, day: date) -> DaysGame:
    """A day's puzzle is the first of its candidates with the day's grade. It never changes."""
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
        return await days.game_of(db, Kind.PUZZLE, day)
