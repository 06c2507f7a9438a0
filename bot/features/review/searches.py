"""Runs a review's searches in the workers, which keep the results for the taps that follow."""

from collections.abc import Hashable
from functools import partial

from bot.games.services import Services
from bot.games.view import opening_of
from bot.store.records.games import Game
from solitaire import solver
from solitaire.solver.hindsight import review_puzzle
from solitaire.solver.moments import Assessment, assess


async def assessment(services: Services, game: Game, *, secret: bool) -> Assessment:
    """Judge a deal. If `last_win` has been asked since, what that proved is taken into account."""
    workers = services.workers
    proven = None if secret else workers.results.get(_key(game, "last win"))
    job = partial(assess, opening_of(game), game.history.moves, secret=secret, proven=proven)
    return await workers.once(_key(game, secret, proven), partial(workers.run_review, job))


async def last_win(services: Services, game: Game, player_id: int) -> solver.Review:
    """Find the last win in a game that is no longer secret. A deal takes a few seconds."""
    opening, moves, workers = opening_of(game), game.history.moves, services.workers
    if opening.stock:
        job = partial(solver.review, opening, moves, game.difficulty)
        search = partial(workers.run, job, player_id=player_id)
    else:
        search = partial(workers.run_review, partial(review_puzzle, opening, moves))
    return await workers.once(_key(game, "last win"), search)


def _key(game: Game, *asked: Hashable) -> Hashable:
    return game.id, game.deal, game.history, *asked
