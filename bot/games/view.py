"""A game as its player may know it. Messages and pictures are made from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import Enum, auto
from typing import NamedTuple

from bot.clock import GRACE
from bot.kinds import Closing, Kind, Scoring, Secrecy
from bot.store.records.games import Game, Outcome, Preferences
from solitaire.endings import is_dead
from solitaire.history import History
from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver import Difficulty, Hint
from solitaire.solver.plans import cut_into_plays
from solitaire.steps import PlayStep

MOST_STARS = 3


class GameRef(NamedTuple):
    """The game that a control belongs to, and the revision that it was drawn for."""

    game_id: str
    revision: int

    def __str__(self) -> str:
        return f"{self.game_id}:{self.revision}"


class TakenBack(NamedTuple):
    """What an undo removed."""

    first: PlayStep
    moves: int
    """How many moves that was, or 1 if it was a single play."""


class Contribution(NamedTuple):
    """A player at a shared table, and how many of their moves stand."""

    name: str
    moves: int


class NoHint(Enum):
    """Why `Hint` has no move to offer."""

    NOTHING_USEFUL = auto()
    NO_WIN_FOUND = auto()
    LOST = auto()


@dataclass(frozen=True)
class GameView:
    """Holds neither a secret deal's number nor the stock's order, so neither can leak from here."""

    ref: GameRef
    kind: Kind
    day: date
    closes_at: datetime | None
    superseded: bool
    """Whether it is a day's game, and a newer one has been dealt."""
    deal: int | None
    """None while it is secret."""
    difficulty: Difficulty | None
    outcome: Outcome | None
    layout: Layout
    moves_made: int
    """The length of the history, in single moves. Players are shown `moves` instead."""
    moves: int
    """The game's one move count, for every message and picture that shows one."""
    last: tuple[PlayStep, ...]
    """The last action that stands: the deal's own if the player hasn't acted. A run is one step."""
    acted: bool
    undone: bool
    can_undo: bool
    newcomer: bool
    """Whether it is the first table of a player's first whole game, or of their first puzzle."""
    public_channel: int | None
    preferences: Preferences
    notice: str | None = None
    """A phrase with no markup, about this request alone, such as why a typed line stopped."""
    unplayed: str = ""
    """What the player typed that was not played, to be given back to them."""
    hint: Hint | None = None
    tries: int = 0
    """In a puzzle, which try is on the table, from 1."""
    par: int | None = None
    stars: int = 0
    stuck: bool = False
    """Whether this try at a puzzle is dead."""
    winnable_after: int | None = None
    """In place of a hint when the win is gone: how many actions could stand with it kept."""
    challenge_id: str | None = None
    answer_day: date | None = None
    """A closed day whose puzzle the player didn't solve, and whose answer is offered."""
    hinted: bool = False
    """Whether a hint was taken in a game that counts."""
    no_hint: NoHint | None = None
    losing_play: PlayStep | None = None
    """With `no_hint`, the play that lost the game, if that is proven."""
    taken_back: TakenBack | None = None
    """What this request undid."""
    late_for: date | None = None
    """The closed day whose cards this practice game has."""
    changed_by: str | None = None
    """At a shared table, who made the last change."""
    credits: tuple[Contribution, ...] = ()

    @property
    def at_par(self) -> bool:
        """Whether it is a puzzle that was solved at par or better."""
        return self.outcome is Outcome.WON and self.moves <= (self.par or 0)

    @property
    def can_hint(self) -> bool:
        first = self.kind.rules.hints_from_try
        return first is not None and max(self.tries, 1) >= first

    @property
    def secret(self) -> bool:
        return self.deal is None


def outcome_at(game: Game, now: datetime) -> Outcome | None:
    """Return how a game has ended. It closes on time, whether or not that is stored yet."""
    if game.outcome is None and game.closes_at and game.closes_at <= now:
        return Outcome.CLOSED
    return game.outcome


def open_deal(game: Game, now: datetime) -> int | None:
    """Return the deal's number, unless it is still secret."""
    revealed = {
        Secrecy.NONE: True,
        Secrecy.UNTIL_OVER: game.outcome is not None,
        Secrecy.UNTIL_CLOSED: game.closes_at is not None and game.closes_at <= now,
    }
    return game.deal if revealed[game.kind.rules.secrecy] else None


def opening_of(game: Game) -> Position:
    return game.kind.rules.opening(game.deal)


def try_number(game: Game) -> int:
    """Say which try at a puzzle is on the table. A try counts only from its first action."""
    if not game.kind.rules.tries:
        return 0
    return game.tries if game.history.acted or (game.outcome and game.tries) else game.tries + 1


def stars(game: Game) -> int:
    """Count a solve's stars: three at the first try, two at the second, and otherwise one."""
    if game.outcome is not Outcome.WON or Scoring.STARS not in game.kind.rules.scoring:
        return 0
    return 1 if game.hinted else max(1, MOST_STARS + 1 - game.tries)


def counted_moves_of(game: Game) -> int:
    """Count the moves of the latest try, as its player sees them counted."""
    return game.kind.rules.count_moves(game.deal, game.history.moves)


def can_undo(game: Game) -> bool:
    undoable = game.kind.rules.undo and game.outcome in (None, Outcome.DEAD)
    return undoable and game.history.acted


def describe(
    game: Game, preferences: Preferences, now: datetime, before: Position | None = None
) -> GameView:
    """Make a game's view. `before`, the position before its last action, saves a replay."""
    outcome = outcome_at(game, now)
    if outcome and Scoring.POINTS in game.kind.rules.scoring and not game.history.acted:
        game = replace(game, history=History())  # The deal's own safe cards earned no points.
    moves, last = game.history.moves, game.history.actions[-1]
    before = before or opening_of(game).after_all(moves[: len(moves) - len(last)])
    layout = before.after_all(last).layout
    return GameView(
        ref=GameRef(game.id, game.revision),
        kind=game.kind,
        day=game.day,
        closes_at=game.closes_at,
        superseded=_is_superseded(game, now),
        deal=open_deal(game, now),
        difficulty=game.difficulty,
        outcome=outcome,
        layout=layout,
        moves_made=len(moves),
        moves=counted_moves_of(game),
        last=named_plays(before, last),
        acted=game.history.acted,
        undone=game.undone,
        can_undo=can_undo(game),
        newcomer=game.first and not game.history.acted and not game.tries,
        public_channel=game.public_channel,
        preferences=preferences,
        tries=try_number(game),
        par=game.par,
        stars=stars(game),
        stuck=game.kind.rules.tries and outcome is None and is_dead(layout),
        challenge_id=game.challenge_id,
        hinted=game.hinted,
        late_for=game.late_for,
    )


def _is_superseded(game: Game, now: datetime) -> bool:
    of_one_day = game.kind.rules.closing is Closing.AFTER_ITS_DAY
    return of_one_day and game.closes_at is not None and game.closes_at - GRACE <= now


def named_plays(position: Position, moves: Sequence[Move]) -> tuple[PlayStep, ...]:
    """Cut the moves that a player has made into plays, and name the card that each draw showed."""
    return tuple(
        it._replace(drawn=position.stock[-it.before.stock]) if it.draws else it
        for it in cut_into_plays(position, moves)
    )
