"""Cards, written `7H` in files and 7♥ for people."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

ACE = 1
KING = 13
RANKS = range(ACE, KING + 1)
_RANK_CODES = "A23456789TJQK"


class Suit(IntEnum):
    """The suits, in the order of their foundations on the table."""

    SPADES = 0
    HEARTS = 1
    CLUBS = 2
    DIAMONDS = 3

    @property
    def code(self) -> str:
        return "SHCD"[self]

    @property
    def symbol(self) -> str:
        return "♠♥♣♦"[self]


def rank_name(rank: int) -> str:
    """A rank as it is printed on a card: A, 2 to 10, J, Q or K."""
    return "10" if rank == 10 else _RANK_CODES[rank - 1]


class Card(NamedTuple):
    """A card. Its twin from the other deck is equal to it."""

    rank: int
    suit: Suit

    @staticmethod
    def from_code(code: str) -> Card:
        return _BY_CODE[code]

    @property
    def code(self) -> str:
        return _RANK_CODES[self.rank - 1] + self.suit.code

    def __str__(self) -> str:
        return rank_name(self.rank) + self.suit.symbol

    def fits_on(self, other: Card) -> bool:
        """Whether this card may be put on `other` in a column."""
        return self.suit == other.suit and self.rank + 1 == other.rank


Pile = tuple[Card, ...]
"""Cards lying on each other, the most deeply buried first."""

DECK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)
ALL_CARDS = 2 * len(DECK)
_BY_CODE = {card.code: card for card in DECK}
