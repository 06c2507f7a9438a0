"""Keeps secret, graded cards ready, so that no challenge waits for a search."""

import secrets
from functools import partial

from bot.features.challenges.queries import spares
from bot.games.services import Services
from bot.kinds import Kind
from bot.store.records.challenges import Spare
from solitaire.deals import LAST_DEAL
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.puzzle_solving.grading import Puzzle, find_puzzle

WANTED = {
    (Kind.CHALLENGE_PUZZLE, Difficulty.EASY): 30,
    (Kind.CHALLENGE, Difficulty.EASY): 10,
    (Kind.CHALLENGE_PUZZLE, Difficulty.GENTLE): 10,
    (Kind.CHALLENGE_PUZZLE, Difficulty.HARD): 10,
    (Kind.CHALLENGE, Difficulty.HARD): 5,
    (Kind.CHALLENGE, Difficulty.GENTLE): 5,
}
"""How many to keep of each game and difficulty. The most played come first."""

_CANDIDATES = 1_000
"""How many numbers one search tries. If it finds nothing, the next search tries others."""
_SEARCHES = {Kind.CHALLENGE: find_deal, Kind.CHALLENGE_PUZZLE: find_puzzle}


async def refill(services: Services) -> None:
    """Search until no spares are lacking. Each search is for the sort that has fewest."""
    while lacking := await _scarcest(services):
        kind, difficulty = lacking
        numbers = [secrets.randbelow(LAST_DEAL) + 1 for _ in range(_CANDIDATES)]
        search = partial(_SEARCHES[kind], numbers, difficulty)
        match await services.workers.run_in_background(search):
            case Puzzle(number, par):
                spare = Spare(number, par)
            case int(number):
                spare = Spare(number)
            case _:
                continue
        async with services.database.writing() as db:
            await spares.add(db, kind, difficulty, spare)
    services.workers.end_background()


async def _scarcest(services: Services) -> tuple[Kind, Difficulty] | None:
    async with services.database.reading() as db:
        kept = await spares.count(db)
    lacking = [sort for sort, wanted in WANTED.items() if kept[sort] < wanted]
    return min(lacking, key=lambda sort: kept[sort] / WANTED[sort], default=None)
