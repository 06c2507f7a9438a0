"""Looking back on a finished game.

Where a `revision` is given, it is the one that the player was shown. A game that has changed since,
as by `Undo`, is refused.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeVar

from bot.play.house import House
from bot.play.puzzle_reviews import review_puzzle
from bot.play.sitting import Sitting, sit
from bot.play.table import Table, Turn, opening_of
from bot.play.visitors import Visitor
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
from solitaire.solver.moments import Assessment, assess, decisions
from solitaire.solver.plans import next_play
from solitaire.steps import Step, steps

Found = TypeVar("Found")

_REVIEWS_KEPT = 100


class Reviewed(NamedTuple):
    table: Table
    review: solver.Review
    played: tuple[Step, ...]


class NotYet(NamedTuple):
    """Hindsight would give the deal away to players who can still enter."""

    closes_at: datetime


class Replay(NamedTuple):
    table: Table
    played: tuple[Step, ...]
    layouts: tuple[Layout, ...]
    """The opening, then the layout after each move."""

    @property
    def moves_to_last_card_up(self) -> int:
        return History((tuple(step.move for step in self.played),)).moves_to_last_card_up

    def table_after(self, moves: int) -> Table:
        return next(self.tables(moves))

    def tables(self, start: int = 0) -> Iterator[Table]:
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


async def result(house: House, visitor: Visitor, game_id: str) -> Table:
    return (await _finished(house, visitor, game_id)).table()


async def replay(
    house: House, visitor: Visitor, game_id: str, revision: int | None = None
) -> Replay:
    """Only what the player saw as they played, so it is safe to show them even of a secret deal."""
    return _as_played(await _finished(house, visitor, game_id, revision))


async def game_review(house: House, visitor: Visitor, turn: Turn) -> GameReview:
    """It takes about a second the first time, and waits behind no long search."""
    sitting = await _finished(house, visitor, *turn)
    game, opening, moves = _as_played(sitting), opening_of(sitting.game), sitting.game.history.moves
    if not game.table.kind.rules.puzzle:
        search = partial(house.searches.run_review, partial(assess, opening, moves))
        assessment = await _remembered(house.assessments, game.table.turn, search)
        return GameReview(game, assessment.decisions, assessment)
    made = await asyncio.to_thread(decisions, opening, moves)
    return GameReview(
        game, made, hindsight=None if game.table.secret else await _hindsight(sitting)
    )


async def hindsight(
    house: House, visitor: Visitor, game_id: str, revision: int | None = None
) -> Hindsight | NotYet:
    sitting = await _finished(house, visitor, game_id, revision)
    if sitting.table().secret:
        assert sitting.game.closes_at
        return NotYet(sitting.game.closes_at)
    return await _hindsight(sitting)


async def review(house: House, visitor: Visitor, game_id: str) -> Reviewed | NotYet:
    """Hindsight's verdict alone."""
    found = await hindsight(house, visitor, game_id)
    return found if isinstance(found, NotYet) else found.reviewed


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


async def _finished(
    house: House, visitor: Visitor, game_id: str, revision: int | None = None
) -> Sitting:
    sitting = await sit_as_shown(house, visitor, game_id, revision)
    if sitting.game.outcome is None:
        raise Refusal("That game is still under way. Finish it first.")
    return sitting


async def _hindsight(sitting: Sitting) -> Hindsight:
    game, opening, moves = _as_played(sitting), opening_of(sitting.game), sitting.game.history.moves
    searches, table = sitting.house.searches, game.table

    async def search() -> solver.Review:
        if table.kind.rules.puzzle:
            return await searches.run_review(partial(review_puzzle, opening, moves))
        job = partial(solver.review, opening, moves)
        return await searches.run(job, player_id=sitting.player.id)

    found = await _remembered(sitting.house.reviews, table.turn, search)
    kept = moves[: found.winnable_after or 0]
    win = _replay(replace(table, outcome=Outcome.WON, stars=0), opening, (*kept, *found.line))
    line = write_line(opening.after_all(kept), found.line, autoplay=table.preferences.autoplay)
    return Hindsight(game, found, win, line)


def _as_played(sitting: Sitting) -> Replay:
    return _replay(sitting.table(), opening_of(sitting.game), sitting.game.history.moves)


def _replay(table: Table, opening: Position, moves: Sequence[Move]) -> Replay:
    layouts = tuple(it.layout for it in accumulate(moves, Position.after, initial=opening))
    return Replay(table, steps(opening, moves), layouts)


async def _remembered(
    latest: dict[Turn, Found], turn: Turn, search: Callable[[], Awaitable[Found]]
) -> Found:
    """Searches count states, so one that was forgotten finds the same again."""
    found = latest.pop(turn, None) or await search()
    latest[turn] = found
    if len(latest) > _REVIEWS_KEPT:
        del latest[next(iter(latest))]
    return found
