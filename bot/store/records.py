"""What the store keeps, as plain values."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from solitaire.history import History
from solitaire.solver import Difficulty


class Kind(StrEnum):
    RANKED = "ranked"
    DAILY = "daily"
    PRACTICE = "practice"


class Outcome(StrEnum):
    WON = "won"
    DEAD = "dead"
    GAVE_UP = "gave-up"
    CLOSED = "closed"


class Deck(StrEnum):
    FOUR_COLOUR = "four-colour"
    CLASSIC = "classic"


class Display(StrEnum):
    PICTURE = "picture"
    TEXT = "text"


class Board(StrEnum):
    POINTS = "points"
    DAILY = "daily"
    WINS = "wins"
    STREAK = "streak"


@dataclass(frozen=True)
class Preferences:
    autoplay: bool = True
    deck: Deck = Deck.FOUR_COLOUR
    display: Display = Display.PICTURE
    named: bool = True
    """Whether the player's name shows on global boards."""


@dataclass(frozen=True)
class Streak:
    """The latest run of dailies in which a player acted, and the longest."""

    length: int = 0
    last_day: date | None = None
    best: int = 0


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    preferences: Preferences = Preferences()
    streak: Streak = Streak()


@dataclass(frozen=True)
class Membership:
    """That a player uses the bot in a server, under which name there, and when they last did."""

    server_id: int
    name: str
    seen: date


@dataclass(frozen=True)
class Game:
    """A deal and its moves. `cards_up` and `outcome` follow from them, and are kept for queries."""

    id: str
    player_id: int
    kind: Kind
    deal: int = field(repr=False)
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
    """Whether it is the player's first game."""
    undone: bool = False
    """Whether the last change was an undo."""
    unshown: bool = False
    """Whether the player may not have seen this revision."""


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
