"""Starts practice puzzles, by difficulty or by number."""

from functools import partial

from bot.games.new_games import fresh_number, start
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.kinds import Kind
from solitaire import graded
from solitaire.errors import Refusal
from solitaire.solver import Difficulty, Verdict
from solitaire.solver.puzzle_solving.grading import grade_puzzle

_KIND = Kind.PRACTICE_PUZZLE


async def of_difficulty(services: Services, user: User, difficulty: Difficulty) -> GameView:
    pars = graded.puzzles(difficulty)
    number = await fresh_number(services, user, _KIND, pars)
    return await start(services, user, _KIND, number, difficulty=difficulty, par=pars[number])


async def listed(services: Services, user: User, number: int) -> GameView | None:
    """Start a puzzle by its number if it was graded beforehand, and so needs no search."""
    for difficulty in Difficulty:
        if par := graded.puzzles(difficulty).get(number):
            return await start(services, user, _KIND, number, difficulty=difficulty, par=par)
    return None


async def unlisted(services: Services, user: User, number: int) -> GameView:
    """Grade a puzzle by a search, and start it if it can be won."""
    grade = await services.workers.run_review(partial(grade_puzzle, number))
    if grade.verdict is Verdict.LOST:
        raise Refusal(
            "Puzzle {number} can't be won. Try another number, or choose a difficulty.",
            number=str(number),
        )
    if grade.verdict is not Verdict.WON:
        raise Refusal(
            "Puzzle {number} is too hard for me to settle, so it may not be winnable. "
            "Try another number, or choose a difficulty.",
            number=str(number),
        )
    return await start(services, user, _KIND, number, difficulty=grade.difficulty, par=grade.par)
