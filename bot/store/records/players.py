"""A player, their settings, and the servers where they play."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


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
