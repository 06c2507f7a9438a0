"""Looking back on a finished game."""

from datetime import datetime
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from bot.play.house import House
from bot.play.sitting import Sitting, sit
from bot.play.table import Table, opening_of
from bot.play.visitors import Visitor
from bot.store.records import Outcome
from solitaire import solver
from solitaire.errors import Refusal
from solitaire.layout import Layout
from solitaire.position import Position
from solitaire.steps import Step, steps

_REVIEWS_KEPT = 100


class Reviewed(NamedTuple):
    table: Table
    review: solver.Review
    played: tuple[Step, ...]


class NotYet(NamedTuple):
    """A review would give the deal away to players who can still enter."""

    closes_at: datetime


class Replay(NamedTuple):
    table: Table
    played: tuple[Step, ...]
    layouts: tuple[Layout, ...]
    """The opening, then the layout after each move."""


async def result(house: House, visitor: Visitor, game_id: str) -> Table:
    return (await _finished(house, visitor, game_id)).table()


async def review(house: House, visitor: Visitor, game_id: str) -> Reviewed | NotYet:
    sitting = await _finished(house, visitor, game_id)
    table, game = sitting.table(), sitting.game
    if table.secret and game.closes_at:
        return NotYet(game.closes_at)
    opening, moves = opening_of(game), game.history.moves
    if (found := house.reviews.get(table.turn)) is None:
        search = partial(solver.review, opening, moves)
        found = house.reviews[table.turn] = await house.searches.run(search, player_id=visitor.id)
        if len(house.reviews) > _REVIEWS_KEPT:
            del house.reviews[next(iter(house.reviews))]
    return Reviewed(table, found, steps(opening, moves))


async def replay(house: House, visitor: Visitor, game_id: str) -> Replay:
    """Only what the player saw as they played, so it is safe to show them even of a secret deal."""
    sitting = await _finished(house, visitor, game_id)
    opening, moves = opening_of(sitting.game), sitting.game.history.moves
    layouts = tuple(it.layout for it in accumulate(moves, Position.after, initial=opening))
    return Replay(sitting.table(), steps(opening, moves), layouts)


async def sit_as_shown(
    house: House, visitor: Visitor, game_id: str, revision: int | None
) -> Sitting:
    """Sit down at a game, unless its moves may have changed since a `revision` was shown."""
    sitting = await sit(house, visitor, game_id)
    game = sitting.game
    # Closing raises the revision, and changes no move.
    before_closing = game.revision - (game.outcome is Outcome.CLOSED)
    if revision not in (None, before_closing, game.revision):
        raise Refusal("That game has changed since this was shown. /table shows it as it is now.")
    return sitting


async def _finished(house: House, visitor: Visitor, game_id: str) -> Sitting:
    sitting = await sit(house, visitor, game_id)
    if sitting.game.outcome is None:
        raise Refusal("That game is still under way. Finish it first.")
    return sitting
