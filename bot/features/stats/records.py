"""Works out a player's records in ranked games, for each difficulty."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from bot.features.stats import queries
from bot.games.services import Services
from solitaire.solver import Difficulty


class Records(NamedTuple):
    played: int
    won: int
    longest_run: int
    """The most wins in a row. Games of another difficulty don't interrupt it."""
    fewest_moves: int | None


async def records_of(services: Services, player_id: int) -> dict[Difficulty | None, Records]:
    """Return the records of each difficulty that a player has played. None is for random deals."""
    async with services.database.reading() as db:
        results = await queries.ranked_results(db, player_id)
    by_difficulty: dict[Difficulty | None, list[int | None]] = defaultdict(list)
    for difficulty, moves_to_win in results:
        by_difficulty[difficulty].append(moves_to_win)
    return {difficulty: _records(games) for difficulty, games in by_difficulty.items()}


def _records(moves_to_win: list[int | None]) -> Records:
    wins = list(filter(None, moves_to_win))
    runs = (len(list(run)) for won, run in groupby(moves_to_win, key=bool) if won)
    return Records(len(moves_to_win), len(wins), max(runs, default=0), min(wins, default=None))
