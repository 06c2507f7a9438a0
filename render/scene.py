"""Everything that a picture of the table shows."""

from dataclasses import dataclass
from enum import StrEnum

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.phrases import ENGLISH, English
from solitaire.plays import Play


class Deck(StrEnum):
    FOUR_COLOUR = "four-colour"
    CLASSIC = "classic"


class Ending(StrEnum):
    WON = "won"
    DEAD = "dead"
    GAVE_UP = "gave-up"
    CLOSED = "closed"
    """A daily's time ran out."""


@dataclass(frozen=True)
class PuzzleScore:
    """What a puzzle's table shows in place of points. A lesson has no attempt or par."""

    attempt: int | None = None
    """Which try this is, counted from 1."""
    par: int | None = None
    moves: int = 0
    stars: int = 0
    """Shown once the puzzle is solved."""


@dataclass(frozen=True)
class Scene:
    """A table to draw. It holds no stock order, so no picture can give one away."""

    layout: Layout
    title: str = ""
    last: tuple[Move, ...] = ()
    """The moves of the last action, in the order played."""
    hint: Move | None = None
    ending: Ending | None = None
    deck: Deck = Deck.FOUR_COLOUR
    sent_up: tuple[Card, ...] = ()
    """The cards that `last` sent up. A move alone doesn't say which foundation to mark."""
    hint_cards: int = 1
    """How long a run `hint` carries."""
    played: Play | None = None
    """In a review, what the player did from this layout. `hint` is then the better move."""
    caption: str = ""
    """A few words beside the title, such as "Move 37". They take the place of a puzzle's try."""
    pad: bool = False
    """Whether to put a badge under each pile whose card a tap would send up or onto a card."""
    puzzle: PuzzleScore | None = None
    """Makes this a puzzle's table, which has no stock and larger cards."""
    language: English = ENGLISH
    """Translates the picture's own words, and `title` and `caption` if they are phrases."""
    mark_wanted: bool = True
    """Whether to fill the waste's buried cards that a foundation wants next."""
