"""Numbered deals. A number gives the same cards as in PySolFC, in every release."""

import random
import re
import unicodedata
from collections.abc import Callable

from solitaire.cards import RANKS, Card, Suit
from solitaire.errors import InvalidDeal
from solitaire.layout import Layout
from solitaire.moves import COLUMNS
from solitaire.position import Position

LAST_DEAL = 10**20
_LAST_SMALL_DEAL = 31_999
_DEALT = 4 * len(COLUMNS)
_SUIT_ORDER = (Suit.CLUBS, Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS)
_FRESH_DECKS = tuple(Card(rank, suit) for suit in _SUIT_ORDER for rank in RANKS) * 2
_RANGE = f"Deals are numbered from 1 to {LAST_DEAL:,}."


def deal(number: int) -> Position:
    """The opening position of a deal, with the first stock card on the waste."""
    if not 1 <= number <= LAST_DEAL:
        raise InvalidDeal(_RANGE)
    cards, pick = list(_FRESH_DECKS), _picker(number)
    for last in range(len(cards) - 1, 0, -1):
        other = pick(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    cards.reverse()
    columns = tuple(tuple(cards[column : _DEALT : len(COLUMNS)]) for column in COLUMNS)
    stock = tuple(cards[_DEALT + 1 :])
    return Position(Layout(columns, (cards[_DEALT],), (0,) * 8, len(stock)), stock)


def read_deal_number(text: str) -> int:
    """A deal number as people paste it: `#1,234`, `1 234` and `1_234` are all 1234."""
    visible = (char for char in text if unicodedata.category(char) != "Cf")
    digits = re.sub(r"[#\s,._'’`]", "", unicodedata.normalize("NFKC", "".join(visible)))
    if not digits.isdecimal():
        raise InvalidDeal(f"A deal is a whole number, such as 31999. {_RANGE}")
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(LAST_DEAL)) or not 1 <= int(digits) <= LAST_DEAL:
        raise InvalidDeal(_RANGE)
    return int(digits)


def _picker(number: int) -> Callable[[int], int]:
    """A deal's source of whole numbers below a bound."""
    if number > _LAST_SMALL_DEAL:
        # Of all the generator's methods, only random() is promised never to change.
        fraction = random.Random(number).random
        return lambda bound: int(bound * fraction())

    state = number

    def pick(bound: int) -> int:
        nonlocal state
        state = (214_013 * state + 2_531_011) % 2**31
        return (state >> 16) % bound

    return pick
