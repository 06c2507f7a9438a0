"""Hints during practice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.games.loading import LoadedGame, load_game
from bot.games.playing import look_at
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameRef, GameView, opening_of
from solitaire.errors import Refusal
from solitaire.lines import MOVE_LIMIT
from solitaire.solver import Hint, Verdict
from solitaire.solver.hints import hint_play
from solitaire.solver.puzzle_solving import last_winnable
from solitaire.solver.puzzle_solving.hints import puzzle_hint

_NO_HINT = "I can't see anything useful left to play. Undo to try another way, or give up."
_WIN_GONE = "This can't be won any more."
_WIN_UNSURE = "I can't find a win from here."

Result = TypeVar("Result")


class _Advice(NamedTuple):
    hint: Hint | None = None
    notice: str | None = None
    winnable_after: int | None = None


async def hint(services: Services, user: User, ref: GameRef) -> GameView:
    loaded = await load_game(services, user, ref.game_id)
    if not loaded.game.kind.rules.hints:
        raise Refusal("Hints are only for practice games.")
    if not loaded.can_play(ref):
        return await look_at(services, user, ref)
    advise = _puzzle_advice if loaded.game.kind.rules.puzzle else _advice
    advice = await advise(loaded)
    loaded = await loaded.reloaded()
    table = await loaded.tried()
    if not loaded.is_at(ref):
        return table
    past_limit = len(loaded.game.history.moves) >= MOVE_LIMIT
    if past_limit and advice.hint and advice.hint.move.between_columns:
        return replace(table, notice=_NO_HINT)
    return replace(table, **advice._asdict())


async def _advice(loaded: LoadedGame) -> _Advice:
    found = await _search(loaded, partial(hint_play, loaded.position.layout))
    return _Advice(found) if found else _Advice(notice=_NO_HINT)


async def _puzzle_advice(loaded: LoadedGame) -> _Advice:
    """Exact: it keeps the win, or says that the win is gone and where it wasn't."""
    game = loaded.game
    found = await _search(loaded, partial(puzzle_hint, loaded.position.layout))
    if isinstance(found, Hint):
        return _Advice(found)
    kept = await _search(loaded, partial(last_winnable, opening_of(game), game.history))
    verdict = _WIN_GONE if found is Verdict.LOST else _WIN_UNSURE
    if kept is None or kept == len(game.history.actions) - 1:
        return _Advice(notice=verdict)
    return _Advice(notice=f"{verdict} Go back to where it could last be won?", winnable_after=kept)


async def _search(loaded: LoadedGame, job: Callable[[], Result]) -> Result:
    return await loaded.services.workers.run(job, player_id=loaded.player.id, quick=True)
