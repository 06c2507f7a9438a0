"""What a tap on a card does: up if it can go, or else onto a card, or else into an empty column."""

from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache

from solitaire.layout import Layout
from solitaire.moves import FOUNDATION, SOURCES, Place
from solitaire.plays import Play, plays_from


class Destination(IntEnum):
    """Where a play goes, in the order that a tap prefers."""

    UP = 0
    ONTO_CARD = 1
    EMPTY_COLUMN = 2


def destination(layout: Layout, play: Play) -> Destination:
    """Where a play other than a draw goes."""
    if play.target == FOUNDATION:
        return Destination.UP
    return Destination.ONTO_CARD if layout.columns[play.target] else Destination.EMPTY_COLUMN


@lru_cache(maxsize=16)  # The pad and the picture ask of the same layout.
def all_taps(layout: Layout) -> Mapping[Place, list[Play]]:
    """What a tap on each pile plays."""
    return {source: tapped(layout, source) for source in SOURCES}


def tapped(layout: Layout, source: Place) -> list[Play]:
    """The play that a tap on a pile makes, with the longest run that can be carried.

    There is none if the pile has no move, and there are two where twins give different results.
    """

    def preference(play: Play) -> tuple[Destination, int]:
        return destination(layout, play), -play.cards

    possible = plays_from(layout, source)
    best = min(map(preference, possible), default=None)
    return [play for play in possible if preference(play) == best]
