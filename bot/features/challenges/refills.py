"""Keeps secret, graded deals and puzzles ready, so that no challenge waits for a search."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from bot.games.services import Services
from bot.kinds import Kind
from bot.store import spares
from bot.store.database import Database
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
_Runner = Callable[[Callable[[], object]], Awaitable[object]]
"""Runs a search away from the event loop."""


async def refill(services: Services) -> None:
    """Search until no spares are lacking. Each search is for the sort that has fewest."""
    while lacking := await _scarcest(services):
        await _search(services.database, *lacking, services.workers.run_in_background)
    services.workers.end_background()


async def ensure_spare(database: Database, kind: Kind, difficulty: Difficulty) -> None:
    """Find one spare if there is none. Someone is waiting, so it runs at the usual priority."""
    while not (await _kept(database))[kind, difficulty]:
        await _search(database, kind, difficulty, asyncio.to_thread)


async def _search(database: Database, kind: Kind, difficulty: Difficulty, run: _Runner) -> None:
    """Try some random numbers, and store the first that has this difficulty."""
    numbers = [secrets.randbelow(LAST_DEAL) + 1 for _ in range(_CANDIDATES)]
    match await run(partial(_SEARCHES[kind], numbers, difficulty)):
        case Puzzle(number, par):
            spare = Spare(number, par)
        case int(number):
            spare = Spare(number)
        case _:
            return
    async with database.writing() as db:
        await spares.add(db, kind, difficulty, spare)


async def _kept(database: Database) -> Counter[tuple[Kind, Difficulty]]:
    async with database.reading() as db:
        return await spares.count(db)


async def _scarcest(services: Services) -> tuple[Kind, Difficulty] | None:
    kept = await _kept(services.database)
    lacking = [sort for sort, wanted in WANTED.items() if kept[sort] < wanted]
    return min(lacking, key=lambda sort: kept[sort] / WANTED[sort], default=None)
