"""Players, their games, the cards that games are dealt, and scores, as plain values."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.kinds import Kind
from solitaire.history import History
from solitaire.solver import Difficulty


class Deck(StrEnum):
    FOUR_COLOUR = "four-colour"
    CLASSIC = "classic"


class Display(StrEnum):
    PICTURE = "picture"
    TEXT = "text"
    SPOKEN = "spoken"
    """For screen readers."""


class Controls(StrEnum):
    CARDS = "cards"
    """The pad: a button for each pile."""
    MOVES = "moves"
    """A button for each move."""


class Level(StrEnum):
    """The deals that a player asks for in ranked games: those of one difficulty, or any."""

    GENTLE = "gentle"
    EASY = "easy"
    HARD = "hard"
    RANDOM = "random"

    @property
    def difficulty(self) -> Difficulty | None:
        return None if self is Level.RANDOM else Difficulty(self)


@dataclass(frozen=True)
class Preferences:
    autoplay: bool = True
    deck: Deck = Deck.FOUR_COLOUR
    display: Display = Display.PICTURE
    named: bool = True
    """Whether the player's name shows on global boards."""
    controls: Controls = Controls.CARDS
    language: str | None = None
    """The code of the language that they chose in place of their Discord's."""
    level: Level = Level.RANDOM
    """The last that they asked `/play` for."""
    knows_odds: bool = False
    """Whether they have been told how seldom a random deal is won."""

    @property
    def uses_pad(self) -> bool:
        """The pad's colours say nothing in text, so the other displays name every move."""
        return self.controls is Controls.CARDS and self.display is Display.PICTURE


@dataclass(frozen=True)
class Streak:
    """A player's streak when it was last counted, and the length of their longest."""

    length: int = 0
    holds_through: date | None = None
    """The last day that can close without changing its length. A streak of 0 has none."""
    best: int = 0


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    preferences: Preferences = Preferences()
    streak: Streak = Streak()
    table_id: str | None = None
    """The game of the newest table that was sent to them, in which `/move` plays."""


@dataclass(frozen=True)
class Membership:
    """A player's name in a server, and the last day on which they used the bot there."""

    server_id: int
    name: str
    seen: date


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
    tries: int = 0
    """How many tries at a puzzle have begun. `history` holds only the latest."""
    par: int | None = None
    """The moves of the shortest win found of a puzzle."""
    source_id: str | None = None
    """The game of which this is a practice copy."""
    challenge_id: str | None = None
    hinted: bool = False
    """Whether a hint was taken in a game that counts, or at a shared table."""
    plan: History | None = None
    """In a practice copy, the moves from the opening to the end of the review's win or plan."""
    late_for: date | None = None
    """The closed day whose cards this practice game has, from their start."""
    last_try: History | None = None
    """The moves that `Start over` last took back in a puzzle, kept for its review."""


@dataclass(frozen=True)
class DaysGame:
    """The deal or the puzzle that everyone gets on one day."""

    number: int = field(repr=False)
    difficulty: Difficulty
    par: int | None = None


class Board(StrEnum):
    POINTS = "points"
    DAILY = "daily"
    WINS = "wins"
    STREAK = "streak"
    FORM = "form"
    PUZZLE = "puzzle"

    @property
    def has_periods(self) -> bool:
        """Streaks and form are ranked only as they stand."""
        return self not in (Board.STREAK, Board.FORM)


class Entry(NamedTuple):
    player_id: int
    name: str | None
    """It is None where the player keeps their name off global boards."""
    score: int
    moves: int


class Cards(StrEnum):
    PUZZLE = "puzzle"
    DEAL = "deal"


class Sort(NamedTuple):
    """What a spare is asked for by."""

    cards: Cards
    difficulty: Difficulty


@dataclass(frozen=True)
class Spare:
    """Graded cards that nobody has seen, kept ready for a game whose cards are secret."""

    number: int = field(repr=False)
    par: int | None = None
