"""Hints during practice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.play.house import House
from bot.play.reviews import NotYet, Replay, Reviewed, replay, result, review
from bot.play.sitting import Sitting, sit
from bot.play.table import Table, Turn, opening_of
from bot.play.turns import look_at
from bot.play.visitors import Visitor
from solitaire.errors import Refusal
from solitaire.lines import MOVE_LIMIT
from solitaire.solver import Hint, Verdict
from solitaire.solver.hints import hint_play
from solitaire.solver.puzzle_solving import last_winnable
from solitaire.solver.puzzle_solving.hints import puzzle_hint

__all__ = ["NotYet", "Replay", "Reviewed", "hint", "replay", "result", "review"]

_NO_HINT = "I can't see anything useful left to play. Undo to try another way, or give up."
_WIN_GONE = "This can't be won any more."
_WIN_UNSURE = "I can't find a win from here."

Result = TypeVar("Result")


class _Advice(NamedTuple):
    hint: Hint | None = None
    notice: str | None = None
    winnable_after: int | None = None


async def hint(house: House, visitor: Visitor, turn: Turn) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if not sitting.game.kind.rules.hints:
        raise Refusal("Hints are only for practice games.")
    if not sitting.can_play(turn):
        return await look_at(house, visitor, turn)
    advise = _puzzle_advice if sitting.game.kind.rules.puzzle else _advice
    advice = await advise(sitting)
    sitting = await sitting.reloaded()
    table = await sitting.tried()
    if not sitting.is_at(turn):
        return table
    past_limit = len(sitting.game.history.moves) >= MOVE_LIMIT
    if past_limit and advice.hint and advice.hint.move.between_columns:
        return replace(table, notice=_NO_HINT)
    return replace(table, **advice._asdict())


async def _advice(sitting: Sitting) -> _Advice:
    found = await _search(sitting, partial(hint_play, sitting.position.layout))
    return _Advice(found) if found else _Advice(notice=_NO_HINT)


async def _puzzle_advice(sitting: Sitting) -> _Advice:
    """Exact: it keeps the win, or says that the win is gone and where it wasn't."""
    game = sitting.game
    found = await _search(sitting, partial(puzzle_hint, sitting.position.layout))
    if isinstance(found, Hint):
        return _Advice(found)
    kept = await _search(sitting, partial(last_winnable, opening_of(game), game.history))
    verdict = _WIN_GONE if found is Verdict.LOST else _WIN_UNSURE
    if kept is None or kept == len(game.history.actions) - 1:
        return _Advice(notice=verdict)
    return _Advice(notice=f"{verdict} Go back to where it could last be won?", winnable_after=kept)


async def _search(sitting: Sitting, job: Callable[[], Result]) -> Result:
    return await sitting.house.searches.run(job, player_id=sitting.player.id, quick=True)
