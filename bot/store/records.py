"""What the store keeps, as plain values."""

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


class Controls(StrEnum):
    CARDS = "cards"
    """The pad: a button for each pile."""
    MOVES = "moves"
    """A button for each move."""


@dataclass(frozen=True)
class Preferences:
    autoplay: bool = True
    deck: Deck = Deck.FOUR_COLOUR
    display: Display = Display.PICTURE
    named: bool = True
    """Whether the player's name shows on global boards."""
    controls: Controls = Controls.CARDS

    @property
    def uses_pad(self) -> bool:
        """The pad's colours say nothing in text, so that display names every move."""
        return self.controls is Controls.CARDS and self.display is Display.PICTURE


@dataclass(frozen=True)
class Streak:
    """The latest run of days with a daily played or a puzzle solved, and the longest."""

    length: int = 0
    last_day: date | None = None
    best: int = 0


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    preferences: Preferences = Preferences()
    streak: Streak = Streak()
    table_id: str | None = None
    """The game of the newest table that was sent to them, in which `/move` plays."""
    tables_sent: int = 0


@dataclass(frozen=True)
class Membership:
    """That a player uses the bot in a server, under which name there, and when they last did."""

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


@dataclass(frozen=True)
class Challenge:
    id: str
    kind: Kind
    maker_id: int | None
    """None once they have deleted their data, as is `rival_id`."""
    rival_id: int | None
    named: bool
    """Whether it is for the maker and the rival alone."""
    closes_at: datetime
    server_id: int | None
    channel_id: int | None
    rematch_of: str | None = None
    number: int | None = field(default=None, repr=False)
    """Of its deal or puzzle, which is chosen when the first player accepts."""
    par: int | None = None
    message_id: int | None = None
    """Its card, if the bot may edit that unasked."""
    redraw_at: datetime | None = None
    """When the bot should next edit the card."""
    refusals: int = 0
    """How many of those edits in a row Discord has refused."""
    posting_since: datetime | None = None
    """When the bot began to post the card. It is None once the card is known to be in the chat."""

    @property
    def parties(self) -> list[int]:
        return [it for it in (self.maker_id, self.rival_id) if it is not None]

    def admits(self, player_id: int) -> bool:
        return not self.named or player_id in self.parties


class Result(NamedTuple):
    """What games in a challenge are ranked by. With no score, the rest is 0 too."""

    score: int = 0
    """The cards up in a deal, or 1 for a solved puzzle."""
    tries: int = 0
    moves: int = 0

    @property
    def rank(self) -> tuple[int, int, int]:
        """The less, the better."""
        return -self.score, self.tries, self.moves


class Entrant(NamedTuple):
    player_id: int
    name: str
    finished: bool
    result: Result


@dataclass(frozen=True)
class Announcement:
    """A server's wish for one post a day."""

    server_id: int
    channel_id: int
    hour: int
    role_id: int | None = None
    failures: int = 0
    """How many days running Discord has refused the post."""
    crowned: date | None = None
    """The first day of the last month whose champion was named."""
    off: bool = False
    """It is kept while off, for its channel, its hour and its last champion."""
    refused_on: date | None = None
    """The day of the last refusal. That day's post waits until it is arranged again."""


@dataclass(frozen=True)
class Post:
    """One day's post in one server. It is recorded before it is sent."""

    server_id: int
    day: date
    channel_id: int
    refreshed_at: datetime
    crowns: date | None = None
    """The first day of the month whose champion it names."""
    message_id: int | None = None
    digest: str = ""
    """A hash of the standings on it, to spare an edit that would change nothing."""
    stale: bool = False
    """Whether it must be looked at again even if nobody has played."""
    role_id: int | None = None
    """The role that it pinged."""
    role_unusable: bool = False
    """Whether it was to ping a role, and couldn't."""
    with_puzzle: bool = False
    """The first release's posts are of days that had no puzzle."""
    retry_at: datetime | None = None
    """When to send or edit it again. It is set before each request, and cleared by success."""
    refusals: int = 0
    """How many edits in a row Discord has refused."""


class PostAddress(NamedTuple):
    """Which post is meant, and where it is."""

    server_id: int
    day: date
    channel_id: int


class Totals(NamedTuple):
    """Over a player's ranked games and dailies. An unplayed one has no cards up."""

    games: int
    wins: int
    cards_up: int
    best: int


class Source(NamedTuple):
    """The game that a practice copy came from."""

    kind: Kind
    day: date


class Entry(NamedTuple):
    player_id: int
    name: str | None
    """None where the player keeps their name off global boards."""
    score: int
    moves: int
