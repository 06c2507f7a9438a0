"""What makes one card more urgent than another: its rank, and what is yet to come of its suit.

Every trait is a whole number, scaled to lie roughly within ±8 so that weights are comparable.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solitaire.cards import KING, RANKS, Suit
from solitaire.layout import Layout
from solitaire.solver.codes import SUIT_SPAN, Code, code, lower_foundation, wanted_cards

_FULL = 8
_MIDDLE_RANK = 7
_HALF_STOCK = 32


class Traits(NamedTuple):
    always: int
    late: int
    """How far the stock has run down."""
    rank: int
    king: int
    near: int
    """How close a foundation is to taking the card."""
    first_wait: int
    """How much the stock holds back the first copy from going up."""
    second_wait: int
    twin: int
    """The prospect of drawing the card's twin."""
    child: int
    """The prospect of drawing a card that fits on it."""
    parent: int
    """The prospect of drawing a card that it fits on."""


Outlook = dict[Code, Traits]


def fair_outlook(layout: Layout) -> Outlook:
    """The traits of every card, from which cards are unseen."""
    unseen = Counter(map(code, layout.unseen()))
    wanted, outlook = wanted_cards(layout), {}
    for suit in _suits():
        missing_ranks = missing_cards = 0
        for card in suit:
            outlook[card] = Traits(
                *_evident_traits(card, wanted, layout.stock),
                first_wait=4 * min(missing_ranks, 2),
                second_wait=min(missing_cards, _FULL) - 3,
                twin=4 * unseen[card],
                child=4 * unseen[card - 1] - 2,
                parent=4 * unseen[card + 1] - 2,
            )
            missing_ranks += unseen[card] == 2
            missing_cards += unseen[card]
    return outlook


def known_outlook(stock: Sequence[Code], wanted: Sequence[Code]) -> Outlook:
    """The traits of every card, from how many draws away each card of the stock is."""
    due = defaultdict[Code, list[int]](list)
    for draws, card in enumerate(stock, start=1):
        due[card].append(draws)
    outlook = {}
    for suit in _suits():
        first_wait = second_wait = 0
        for card in suit:
            outlook[card] = Traits(
                *_evident_traits(card, wanted, len(stock)),
                first_wait=first_wait // 4,
                second_wait=second_wait // 4 - 4,
                twin=2 + due[card][-1] // 6 if due[card] else 0,
                child=_imminence(due[card - 1]),
                parent=_imminence(due[card + 1]),
            )
            first, second = [0, 0, *due[card]][-2:]
            first_wait, second_wait = max(first_wait, first), max(second_wait, second)
    return outlook


def _suits() -> Iterator[list[Code]]:
    return ([SUIT_SPAN * suit + rank for rank in RANKS] for suit in Suit)


def _evident_traits(
    card: Code, wanted: Sequence[Code], stock: int
) -> tuple[int, int, int, int, int]:
    """The first five traits, which owe nothing to what the stock holds."""
    rank, index = card % SUIT_SPAN, lower_foundation(card)
    higher, lower = wanted[index - 1], wanted[index]
    distance = card - (higher if card >= higher else lower)
    near = max(0, _FULL - 2 * distance) if distance >= 0 else 0
    return _FULL, (_HALF_STOCK - stock) // 4, rank - _MIDDLE_RANK, _FULL * (rank == KING), near


def _imminence(due: list[int]) -> int:
    return sum(max(0, _FULL - draws // 3) for draws in due)
