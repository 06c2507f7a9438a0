"""Looking back on a finished game.

Where a `revision` is given, it is the one that the player was shown. A game that has changed since,
as by `Undo`, is refused.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeVar

from bot.games.loading import LoadedGame, load_as_shown
from bot.games.new_games import start
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameRef, GameView, open_deal, opening_of
from bot.store.records import Outcome
from solitaire import solver
from solitaire.errors import Refusal
from solitaire.history import History
from solitaire.layout import Layout
from solitaire.lines import write_line
from solitaire.moves import Move
from solitaire.plays import Play
from solitaire.position import Position
from solitaire.puzzles import counts_against_par
from solitaire.solver import Review, review, solve_puzzle
from solitaire.solver.moments import Assessment, assess, decisions
from solitaire.solver.plans import next_play
from solitaire.steps import Step, steps

Found = TypeVar("Found")


async def practise_from(
    services: Services, user: User, game_id: str, moves: int, *, revision: int | None = None
) -> GameView:
    """Copy a game's deal, and its first `moves` moves, into a new practice game."""
    game = (await load_as_shown(services, user, game_id, revision)).game
    number = open_deal(game, services.calendar.now())
    if number is None:
        raise Refusal("That deal is still secret, so it can't be practised yet.")
    return await start(
        services,
        user,
        game.kind.rules.practice,
        number,
        history=game.history.first(moves),
        par=game.par,
        source_id=game.id,
    )


class Reviewed(NamedTuple):
    table: GameView
    review: solver.Review
    played: tuple[Step, ...]


class NotYet(NamedTuple):
    """Hindsight would give the deal away to players who can still enter."""

    closes_at: datetime


class Replay(NamedTuple):
    table: GameView
    played: tuple[Step, ...]
    layouts: tuple[Layout, ...]
    """The opening, then the layout after each move."""

    @property
    def moves_to_last_card_up(self) -> int:
        return History((tuple(step.move for step in self.played),)).moves_to_last_card_up

    def table_after(self, moves: int) -> GameView:
        return next(self.tables(moves))

    def tables(self, start: int = 0) -> Iterator[GameView]:
        """The table after `start` moves and after each later one, which is its last action."""
        counted = map(counts_against_par, self.layouts, (step.move for step in self.played))
        counts = list(accumulate(counted, initial=0))
        for moves in range(start, len(self.layouts)):
            yield replace(
                self.table,
                layout=self.layouts[moves],
                moves_made=moves,
                counted_moves=counts[moves],
                last=self.played[moves - 1 : moves] if moves else (),
                runs={},
                undone=False,
                outcome=self.table.outcome if moves == len(self.played) else None,
            )

    def play_after(self, moves: int) -> Play:
        """What the player did next, with a carried run as one play."""
        play, _ = next_play(self.layouts[moves], [step.move for step in self.played[moves:]])
        return play


@dataclass(frozen=True)
class Hindsight:
    """What is proven of a game that is no longer secret."""

    game: Replay
    review: solver.Review
    win: Replay
    """The game as far as it was winnable, and then the win."""
    line: str
    """The win, to be typed under the player's own autoplay setting."""

    @property
    def reviewed(self) -> Reviewed:
        return Reviewed(self.game.table, self.review, self.game.played)


@dataclass(frozen=True)
class GameReview:
    """A game to step through. A puzzle that is still secret is not judged at all."""

    game: Replay
    decisions: tuple[int, ...]
    """For each decision, how many moves had been made before it."""
    assessment: Assessment | None = None
    """Of a whole game. It owes nothing to the stock, so it is safe even of a secret deal."""
    hindsight: Hindsight | None = None
    """Of a puzzle."""


async def replay(
    services: Services, user: User, game_id: str, revision: int | None = None
) -> Replay:
    """Only what the player saw as they played, so it is safe to show them even of a secret deal."""
    return _as_played(await _finished(services, user, game_id, revision))


async def game_review(services: Services, user: User, ref: GameRef) -> GameReview:
    """It takes about a second the first time, and waits behind no long search."""
    loaded = await _finished(services, user, *ref)
    game, opening, moves = _as_played(loaded), opening_of(loaded.game), loaded.game.history.moves
    if not game.table.kind.rules.puzzle:
        search = partial(services.workers.run_review, partial(assess, opening, moves))
        assessment = await _remembered(services.assessments, game.table.ref, search)
        return GameReview(game, assessment.decisions, assessment)
    made = await asyncio.to_thread(decisions, opening, moves)
    return GameReview(game, made, hindsight=None if game.table.secret else await _hindsight(loaded))


async def hindsight(
    services: Services, user: User, game_id: str, revision: int | None = None
) -> Hindsight | NotYet:
    loaded = await _finished(services, user, game_id, revision)
    if loaded.table().secret:
        assert loaded.game.closes_at
        return NotYet(loaded.game.closes_at)
    return await _hindsight(loaded)


async def _finished(
    services: Services, user: User, game_id: str, revision: int | None = None
) -> LoadedGame:
    loaded = await load_as_shown(services, user, game_id, revision)
    if loaded.game.outcome is None:
        raise Refusal("That game is still under way. Finish it first.")
    return loaded


async def _hindsight(loaded: LoadedGame) -> Hindsight:
    game, opening, moves = _as_played(loaded), opening_of(loaded.game), loaded.game.history.moves
    workers, table = loaded.services.workers, game.table

    async def search() -> solver.Review:
        if table.kind.rules.puzzle:
            return await workers.run_review(partial(review_puzzle, opening, moves))
        job = partial(solver.review, opening, moves)
        return await workers.run(job, player_id=loaded.player.id)

    found = await _remembered(loaded.services.reviews, table.ref, search)
    kept = moves[: found.winnable_after or 0]
    win = _replay(replace(table, outcome=Outcome.WON, stars=0), opening, (*kept, *found.line))
    line = write_line(opening.after_all(kept), found.line, autoplay=table.preferences.autoplay)
    return Hindsight(game, found, win, line)


def _as_played(loaded: LoadedGame) -> Replay:
    return _replay(loaded.table(), opening_of(loaded.game), loaded.game.history.moves)


def _replay(table: GameView, opening: Position, moves: Sequence[Move]) -> Replay:
    layouts = tuple(it.layout for it in accumulate(moves, Position.after, initial=opening))
    return Replay(table, steps(opening, moves), layouts)


async def _remembered(
    latest: MutableMapping[GameRef, Found], ref: GameRef, search: Callable[[], Awaitable[Found]]
) -> Found:
    """Searches count states, so one that was forgotten finds the same again."""
    if ref not in latest:
        latest[ref] = await search()
    return latest[ref]


def review_puzzle(opening: Position, moves: Sequence[Move]) -> Review:
    """Hindsight, with a win that starts from a position that the player had on the table.

    That is never half way through carrying a run. For a solved puzzle it is the opening.
    """
    found = review(opening, moves)
    if found.winnable_after is None:
        return found
    starts = [0]
    if not opening.after_all(moves).layout.won:
        starts += [*decisions(opening, moves), len(moves)]
    start = max(it for it in starts if it <= found.winnable_after)
    if start == found.winnable_after:
        return found
    line = solve_puzzle(opening.after_all(moves[:start])).moves
    return replace(found, winnable_after=start, line=line)
