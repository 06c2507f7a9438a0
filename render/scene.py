"""Everything that a picture of the table shows."""

from dataclasses import dataclass
from enum import StrEnum

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import Move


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
