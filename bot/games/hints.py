"""Hints, in practice and from the third try at today's puzzle.

A search is given only what the player can see, so a hint can't give away a secret.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.games.loading import LoadedGame
from bot.games.playing import NOT_PLAYED, load_tapped, look_at
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameRef, GameView, NoHint, opening_of
from bot.store import games
from bot.store.records.games import Game
from solitaire.errors import Refusal
from solitaire.history import History
from solitaire.lines import MOVE_LIMIT
from solitaire.solver import Hint, Verdict, last_winnable, losing_action
from solitaire.solver.plans import cut_into_plays
from solitaire.steps import PlayStep

Result = TypeVar("Result")


class _Advice(NamedTuple):
    """The fields of `GameView` that answer a request for a hint."""

    hint: Hint | None = None
    no_hint: NoHint | None = None
    losing_play: PlayStep | None = None
    winnable_after: int | None = None


async def hint(services: Services, user: User, ref: GameRef) -> GameView:
    loaded = await load_tapped(services, user, ref)
    if not loaded.table().can_hint:
        raise Refusal("Hints are only for practice games, and today's puzzle from the third try.")
    if loaded.too_soon:
        return loaded.table(NOT_PLAYED)
    if not loaded.can_play(ref):
        return await look_at(services, user, ref)
    advice = await _advise(loaded)
    loaded = await loaded.reloaded()
    if not loaded.can_play(ref):
        return loaded.table()
    if loaded.guest:  # Everyone sees it and gets a new button, so it is a change like any other.
        loaded = await loaded.change(loaded.game)
        if not loaded.changed:
            return loaded.table()
    if (loaded.guest or loaded.game.kind.rules.scoring) and not loaded.game.hinted:
        loaded = await _mark_hinted(loaded)
    return replace(loaded.table(), **advice._asdict())


async def _mark_hinted(loaded: LoadedGame) -> LoadedGame:
    """Record the hint before it is shown. The revision stays, so the table's buttons still work."""
    async with loaded.services.database.writing() as db:
        await games.change(db, loaded.game.id, hinted=True)
    return replace(loaded, game=replace(loaded.game, hinted=True))


async def _advise(loaded: LoadedGame) -> _Advice:
    game = loaded.game
    search = partial(game.kind.rules.find_hint, loaded.position.layout, await _plan(loaded))
    found = await _search(loaded, search)
    if isinstance(found, Verdict):
        return await _look_back(loaded, found)
    if found is None or (found.move.between_columns and len(game.history.moves) >= MOVE_LIMIT):
        return _Advice(no_hint=NoHint.NOTHING_USEFUL)
    return _Advice(found)


async def _plan(loaded: LoadedGame) -> list[PlayStep]:
    """Return the win or the better plan that a review gave this practice copy.

    It is stored after the source game's own moves. Those are offered as hints only in a deal, and
    only if they lead to a win, since a review may have blamed them.
    """
    game, opening = loaded.game, opening_of(loaded.game)
    if game.plan is None:
        return []
    start, moves = 0, game.plan.moves
    if game.source_id and not (opening.stock and opening.after_all(moves).layout.won):
        async with loaded.services.database.reading() as db:
            start = _shared_moves(game, await games.find(db, game.source_id))
    return cut_into_plays(opening.after_all(moves[:start]), moves[start:])


def _shared_moves(game: Game, source: Game | None) -> int:
    """Count the moves in the whole actions with which both a copy's plan and its source begin."""
    count, planned = 0, game.plan.moves if game.plan else ()
    for action in source.history.actions if source else ():
        if planned[count : count + len(action)] != action:
            break
        count += len(action)
    return count


async def _look_back(loaded: LoadedGame, verdict: Verdict) -> _Advice:
    """Find where a puzzle with no win in sight could last be won, and the play that lost it."""
    game = loaded.game
    why = NoHint.LOST if verdict is Verdict.LOST else NoHint.NO_WIN_FOUND
    kept = await _search(loaded, partial(last_winnable, opening_of(game), game.history))
    if kept is None or kept == len(game.history.actions) - 1:
        return _Advice(no_hint=why)
    culprit = await _losing_play(loaded, kept) if why is NoHint.LOST else None
    return _Advice(None, why, culprit, kept if game.kind.rules.undo else None)


async def _losing_play(loaded: LoadedGame, kept: int) -> PlayStep | None:
    """Look through the action after the `kept` ones, since a typed line has many plays."""
    actions = loaded.game.history.actions
    before = opening_of(loaded.game).after_all(History(actions[: kept + 1]).moves)
    plays = cut_into_plays(before, actions[kept + 1])
    one_by_one = History(((), *(it.moves for it in plays)))
    index = await _search(loaded, partial(losing_action, before, one_by_one))
    return plays[index - 1] if index else None


async def _search(loaded: LoadedGame, job: Callable[[], Result]) -> Result:
    asker = loaded.guest or loaded.player
    return await loaded.services.workers.run(job, player_id=asker.id, quick=True)
