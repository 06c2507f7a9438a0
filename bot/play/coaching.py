"""Hints during practice."""

from dataclasses import replace
from functools import partial

from bot.play.house import House
from bot.play.reviews import NotYet, Replay, Reviewed, replay, result, review
from bot.play.sitting import sit
from bot.play.starting import resume
from bot.play.table import Table, Turn
from bot.play.visitors import Visitor
from solitaire.errors import Refusal
from solitaire.lines import MOVE_LIMIT
from solitaire.solver.hints import hint_play

__all__ = ["NotYet", "Replay", "Reviewed", "hint", "replay", "result", "review"]

_NO_HINT = "I can't see anything useful left to play. Undo to try another way, or give up."


async def hint(house: House, visitor: Visitor, turn: Turn) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if not sitting.game.kind.rules.hints:
        raise Refusal("Hints are only for practice games.")
    if not sitting.can_play(turn):
        return await resume(sitting)
    search = partial(hint_play, sitting.position.layout)
    found = await house.searches.run(search, player_id=visitor.id, quick=True)
    sitting = await sitting.reloaded()
    table = await resume(sitting)
    if not sitting.is_at(turn):
        return table
    past_limit = len(sitting.game.history.moves) >= MOVE_LIMIT
    if found is None or (past_limit and found.move.between_columns):
        return replace(table, notice=_NO_HINT)
    return replace(table, hint=found)
