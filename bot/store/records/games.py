"""A game."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from bot.kinds import Kind
from solitaire.history import History
from solitaire.solver import Difficulty


class Outcome(StrEnum):
    WON = "won"
    DEAD = "dead"
    GAVE_UP = "gave-up"
    CLOSED = "closed"


@dataclass(frozen=True)
class Game:
    """A deal and its moves. `cards_up` and `outcome` follow from them, and are kept for queries."""

    id: str
    player_id: int
    kind: Kind
    deal: int = field(repr=False)
    """The number of its deal, puzzle or lesson."""
    history: History
    cards_up: int
    day: date
    started_at: datetime
    touched_at: datetime
    revision: int = 0
    outcome: Outcome | None = None
    closes_at: datetime | None = None
    difficulty: Difficulty | None = None
    public_channel: int | None = None
    first: bool = False
    """Whether it is the player's first whole game, or their first puzzle."""
    undone: bool = False
    """Whether the last change was an undo."""
    unshown: bool = False
    """Whether the player may not have seen this revision."""
    tries: int = 0
    """How many tries at a puzzle have begun. `history` holds only the latest."""
    par: int | None = None
    """The moves of the shortest win found of a puzzle."""
    source_id: str | None = None
    """The game of which this is a practice copy."""
    challenge_id: str | None = None
    moved_after: int | None = None
    """How many tables its player had been sent when they last changed it."""


@dataclass(frozen=True)
class DaysGame:
    """The deal or the puzzle that everyone gets on one day."""

    number: int = field(repr=False)
    difficulty: Difficulty
    par: int | None = None
