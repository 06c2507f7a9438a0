"""Runs a review's searches in the workers, and keeps the latest results for the taps that follow.

A search gives the same result every time, so nothing is lost when one is forgotten.
"""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.games.services import Services
from bot.games.view import opening_of
from bot.store.records.games import Game
from solitaire import solver
from solitaire.solver.hindsight import review_puzzle
from solitaire.solver.moments import Assessment, assess

Found = TypeVar("Found")

_LATEST = LRUCache[Hashable, Any](200)


async def assessment(services: Services, game: Game, *, secret: bool) -> Assessment:
    """Judge a deal. If `last_win` has been asked since, what that proved is taken into account."""
    proven = None if secret else _LATEST.get(_key(game, "last win"))
    job = partial(assess, opening_of(game), game.history.moves, secret=secret, proven=proven)
    return await _once(_key(game, secret, proven), partial(services.workers.run_review, job))


async def last_win(services: Services, game: Game, player_id: int) -> solver.Review:
    """Find the last win in a game that is no longer secret. A deal takes a few seconds."""
    opening, moves, workers = opening_of(game), game.history.moves, services.workers
    if opening.stock:
        job = partial(solver.review, opening, moves, game.difficulty)
        search = partial(workers.run, job, player_id=player_id)
    else:
        search = partial(workers.run_review, partial(review_puzzle, opening, moves))
    return await _once(_key(game, "last win"), search)


def _key(game: Game, *asked: Hashable) -> Hashable:
    return game.id, game.deal, game.history, *asked


async def _once(key: Hashable, search: Callable[[], Awaitable[Found]]) -> Found:
    if key not in _LATEST:
        _LATEST[key] = await search()
    return cast(Found, _LATEST[key])
