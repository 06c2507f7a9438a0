"""Reviews a finished game, and copies it for practice, unless it has changed since it was shown."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.errors import NotYet
from bot.features.challenges import queries as challenges
from bot.features.review import searches
from bot.features.review.replays import Line, Replay
from bot.games.loading import LoadedGame, load_as_shown, natural_outcome
from bot.games.new_games import start
from bot.games.services import Services
from bot.games.users import User, load_player
from bot.games.view import GameRef, GameView, opening_of
from bot.kinds import Closing
from solitaire import solver
from solitaire.errors import Refusal
from solitaire.history import History
from solitaire.moves import DRAW, Move
from solitaire.phrases import Phrase
from solitaire.plays import first_play
from solitaire.solver.hindsight import win_from
from solitaire.solver.moments import Assessment, Moment, decisions
from solitaire.solver.moments.wins import NOTHING_PROVEN


@dataclass(frozen=True)
class GameReview:
    """A game to step through. A puzzle that is still secret is not judged at all."""

    game: Replay
    decisions: tuple[int, ...]
    """For each decision, how many moves had been made before it."""
    proven: solver.Review = NOTHING_PROVEN
    assessment: Assessment | None = None
    """The judgement of a whole game. While the deal is secret, it doesn't depend on the stock."""
    win: Line | None = None
    """A win from the last position that has one. A deal's is here only if it was asked for."""

    @property
    def fatal(self) -> bool:
        """Whether the play that was made where the win starts is proven to have lost the game."""
        if self.win is None or (start := self.win.start) == self.game.end:
            return False
        _, taken = first_play(self.game.layouts[start], self.game.played[start:])
        return self.proven.is_lost(start + taken)

    @property
    def moments(self) -> dict[int, Moment]:
        """The moments in order of importance, each under the number of moves before it."""
        return {it.move - 1: it for it in self.assessment.moments} if self.assessment else {}

    def can_go_on(self, moves: int) -> bool:
        """Whether any play is left in the position after so many moves."""
        return natural_outcome(self.game.layouts[moves]) is None

    def plan_at(self, moves: int) -> tuple[Move, ...]:
        """Return the moves that a moment advises, if there is one at this position."""
        plan = self.moments[moves].plan if moves in self.moments else ()
        return tuple(move for play in plan for move in play.moves)

    def has_plan(self, moves: int) -> bool:
        """Whether there is a plan to step through. A draw is none: it could show a secret card."""
        return moves in self.moments and DRAW not in self.plan_at(moves)


async def replay(services: Services, user: User, ref: GameRef) -> Replay:
    """Return a finished game as its player saw it, which is safe to show even of a secret deal.

    A challenge between two is left out, so that a post doesn't invite others to it.
    """
    game = _as_played(await _finished(services, user, ref))
    if challenge_id := game.table.challenge_id:
        async with services.database.reading() as db:
            challenge = await challenges.find(db, challenge_id)
        if challenge and challenge.named:
            return replace(game, table=replace(game.table, challenge_id=None))
    return game


async def game_review(services: Services, user: User, ref: GameRef) -> GameReview:
    """Review a game. That takes about a second the first time, and waits behind no long search."""
    return await _review(await _finished(services, user, ref))


async def better_plan(
    services: Services, user: User, ref: GameRef, moves: int
) -> Line | GameReview:
    """Return a moment's plan, or the whole review if it has no such moment.

    That can happen when a secret deal has opened since, because it is then judged again.
    """
    loaded = await _finished(services, user, ref)
    review = await _review(loaded)
    if not review.has_plan(moves):
        return review
    kept = loaded.game.history.moves[:moves]
    return Line.of(review.game.table, opening_of(loaded.game), kept, review.plan_at(moves))


async def review_with_win(services: Services, user: User, ref: GameRef) -> GameReview:
    """Review a game after the long search for its last win."""
    loaded = await _finished(services, user, ref)
    if loaded.table().secret:
        assert loaded.game.closes_at
        raise NotYet(loaded.game.closes_at)
    return await _review(loaded, with_win=True)


async def practise_from(services: Services, user: User, ref: GameRef, moves: int) -> GameView:
    """Copy a game's deal and its first `moves` moves. Hints will follow any win that is known."""
    loaded = _not_secret(await load_as_shown(services, user, ref))
    if loaded.game.outcome is None:
        return await _copy(loaded, user, moves, ())
    review = await _review(loaded := _at_last_try(loaded))
    game, known, moves = loaded.game, review.proven, min(max(moves, 0), review.game.end)
    if review.assessment:
        better = review.plan_at(moves)
        job = partial(
            win_from, opening_of(game), game.history.moves, moves, known, better, game.difficulty
        )
        plan = await services.workers.run_review(job) or better
    else:  # A puzzle's hints find a win for themselves, but should agree with the one shown.
        plan = known.line if moves == known.winnable_after else ()
    copy = await _copy(loaded, user, moves, plan)
    warn = known.is_lost(moves) and copy.outcome is None
    return replace(copy, notice=Phrase("This position can't be won.")) if warn else copy


async def practise_win(services: Services, user: User, ref: GameRef) -> GameView:
    """Copy a game as far as its last win, with that win for hints to follow."""
    loaded = _not_secret(await _finished(services, user, ref))
    proven = await searches.last_win(services, loaded.game, user.id)
    return await _copy(loaded, user, proven.winnable_after or 0, proven.line)


async def _finished(services: Services, user: User, ref: GameRef) -> LoadedGame:
    loaded = await load_as_shown(services, user, ref)
    if loaded.game.outcome is None:
        raise Refusal("That game is still under way. Finish it first.")
    loaded = _at_last_try(loaded)
    if loaded.guest:  # A shared table has no owner, so it is shown with the asker's settings.
        return replace(loaded, player=await load_player(services, user))
    return loaded


def _at_last_try(loaded: LoadedGame) -> LoadedGame:
    """Put back the last try's moves, if a puzzle was started over and then left."""
    game = loaded.game
    if game.history.acted or not game.last_try:
        return loaded
    return replace(loaded, game=replace(game, history=game.last_try))


def _not_secret(loaded: LoadedGame) -> LoadedGame:
    if loaded.table().secret:
        raise Refusal("That deal is still secret, so it can't be practised yet.")
    return loaded


def _as_played(loaded: LoadedGame) -> Replay:
    return Replay.of(loaded.table(), opening_of(loaded.game), loaded.game.history)


async def _review(loaded: LoadedGame, *, with_win: bool = False) -> GameReview:
    services, game, opening = loaded.services, _as_played(loaded), opening_of(loaded.game)
    secret, moves, proven, win = game.table.secret, game.history.moves, NOTHING_PROVEN, None
    if not secret and (with_win or game.is_puzzle):
        proven = await searches.last_win(services, loaded.game, loaded.player.id)
        if proven.line:
            win = Line.of(game.table, opening, moves[: proven.winnable_after], proven.line)
    if game.is_puzzle:
        return GameReview(game, await asyncio.to_thread(decisions, opening, moves), proven, win=win)
    found = await searches.assessment(services, loaded.game, secret=secret)
    return GameReview(game, found.decisions, found.proven, found, win)


async def _copy(loaded: LoadedGame, user: User, moves: int, plan: Sequence[Move]) -> GameView:
    game = loaded.game
    history = game.history.first(moves)
    day = game.day if game.kind.rules.closing is Closing.AFTER_ITS_DAY else game.late_for
    return await start(
        loaded.services,
        user,
        game.kind.rules.practice,
        game.deal,
        history=history,
        difficulty=game.difficulty,
        par=game.par,
        source_id=game.id,
        plan=History(((*history.moves, *plan),)) if plan else None,
        late_for=None if history.acted else day,
    )
