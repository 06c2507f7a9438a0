"""Hints during practice, and looking back on a finished game."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from bot.play.house import House
from bot.play.sitting import Sitting, sit
from bot.play.starting import resume
from bot.play.table import Table, Turn, opening_of
from bot.play.visitors import Visitor
from solitaire import solver
from solitaire.errors import Refusal
from solitaire.layout import Layout
from solitaire.lines import MOVE_LIMIT
from solitaire.position import Position
from solitaire.steps import Step, steps

_REVIEWS_KEPT = 100
_NO_HINT = "I can't see anything useful left to play. Undo to try another way, or give up."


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


async def hint(house: House, visitor: Visitor, turn: Turn) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if not sitting.game.kind.rules.hints:
        raise Refusal("Hints are only for practice games.")
    if not sitting.can_play(turn):
        return await resume(sitting)
    search = partial(solver.hint, sitting.position.layout)
    found = await house.searches.run(search, player_id=visitor.id, quick=True)
    sitting = await sitting.reloaded()
    table = await resume(sitting)
    if not sitting.is_at(turn):
        return table
    past_limit = len(sitting.game.history.moves) >= MOVE_LIMIT
    if found is None or (past_limit and found.move.between_columns):
        return replace(table, notice=_NO_HINT)
    return replace(table, hint=found)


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


async def _finished(house: House, visitor: Visitor, game_id: str) -> Sitting:
    sitting = await sit(house, visitor, game_id)
    if sitting.game.outcome is None:
        raise Refusal("That game is still under way. Finish it first.")
    return sitting
