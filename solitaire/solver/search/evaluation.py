"""How bad a position is, as a cost. Lower is better.

Each card has traits, such as its rank and what the stock still holds of its suit. The traits times
a row of weights give what the card costs in one situation, such as being buried. A position costs
the sum over its cards. All are whole numbers, so that every machine makes the same choices.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from solitaire.cards import KING, RANKS, Suit
from solitaire.layout import Layout
from solitaire.solver.search.encoding import SUIT_SPAN, Code, code, lower_foundation, wanted_cards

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


TraitsByCard = dict[Code, Traits]


def fair_traits(layout: Layout) -> TraitsByCard:
    """The traits of every card, from which cards are unseen."""
    unseen = Counter(map(code, layout.unseen()))
    wanted, by_card = wanted_cards(layout), {}
    for suit in _suits():
        missing_ranks = missing_cards = 0
        for card in suit:
            by_card[card] = Traits(
                *_visible_traits(card, wanted, layout.stock),
                first_wait=4 * min(missing_ranks, 2),
                second_wait=min(missing_cards, _FULL) - 3,
                twin=4 * unseen[card],
                child=4 * unseen[card - 1] - 2,
                parent=4 * unseen[card + 1] - 2,
            )
            missing_ranks += unseen[card] == 2
            missing_cards += unseen[card]
    return by_card


def known_traits(stock: Sequence[Code], wanted: Sequence[Code]) -> TraitsByCard:
    """The traits of every card, from how many draws away each card of the stock is."""
    due = defaultdict[Code, list[int]](list)
    for draws, card in enumerate(stock, start=1):
        due[card].append(draws)
    by_card = {}
    for suit in _suits():
        first_wait = second_wait = 0
        for card in suit:
            by_card[card] = Traits(
                *_visible_traits(card, wanted, len(stock)),
                first_wait=first_wait // 4,
                second_wait=second_wait // 4 - 4,
                twin=2 + due[card][-1] // 6 if due[card] else 0,
                child=_how_soon(due[card - 1]),
                parent=_how_soon(due[card + 1]),
            )
            first, second = [0, 0, *due[card]][-2:]
            first_wait, second_wait = max(first_wait, first), max(second_wait, second)
    return by_card


def _suits() -> Iterator[list[Code]]:
    return ([SUIT_SPAN * suit + rank for rank in RANKS] for suit in Suit)


def _visible_traits(
    card: Code, wanted: Sequence[Code], stock: int
) -> tuple[int, int, int, int, int]:
    """Return the first five traits, which don't depend on what the stock holds."""
    rank, index = card % SUIT_SPAN, lower_foundation(card)
    higher, lower = wanted[index - 1], wanted[index]
    distance = card - (higher if card >= higher else lower)
    near = max(0, _FULL - 2 * distance) if distance >= 0 else 0
    return _FULL, (_HALF_STOCK - stock) // 4, rank - _MIDDLE_RANK, _FULL * (rank == KING), near


def _how_soon(due: list[int]) -> int:
    return sum(max(0, _FULL - draws // 3) for draws in due)


class CardCosts(NamedTuple):
    """What it costs for one card to be in each of these situations."""

    in_column: int
    out_of_sequence: int
    """On a card that it doesn't fit."""
    blocked: int
    """Right under a card that doesn't fit it."""
    buried: int
    """Paid for each card over it in a column."""
    over_lower: int
    """Somewhere over a lower card of its suit, in a column."""
    exposed: int
    heads_column: int
    """At the head of a column that is all one run."""
    alone: int
    in_waste: int
    waste_buried: int
    """An eighth is paid for each card over it in the waste."""
    waste_top: int
    """Paid in full on top of the waste, and a third less for each card over it."""
    waste_over_lower: int
    waste_over_twin: int
    waste_on_child: int
    waste_on_parent: int
    up_first: int
    """On the higher of its suit's foundations."""


@dataclass(frozen=True, eq=False)
class Weights:
    """Rows of weights, one weight for each of the `Traits` in order."""

    cards: dict[str, tuple[int, ...]]
    """A row for each of the `CardCosts`."""
    empty_columns: tuple[tuple[int, int], ...]
    """For the first, the second and each further one. Only `always` and `late` apply."""


class Costs(NamedTuple):
    """The costs of every card and empty column at one stage of one game."""

    cards: dict[Code, CardCosts]
    empty_columns: tuple[int, ...]
    """The cost of one more empty column, by how many there are already."""
    move_cost: int = 0
    """The cost of each move into a column on the way to a state. It keeps lines short."""


def all_costs(weights: Weights, by_card: TraitsByCard) -> Costs:
    any_traits = next(iter(by_card.values()))
    first, second, further = (sum(map(mul, row, any_traits)) for row in weights.empty_columns)
    cards = {card: _card_costs(weights, traits) for card, traits in by_card.items()}
    return Costs(cards, (first, second, *[further] * 8))


# From one move to the next few cards change their traits.
@lru_cache(maxsize=4096)
def _card_costs(weights: Weights, traits: Traits) -> CardCosts:
    return CardCosts(**{name: sum(map(mul, row, traits)) for name, row in weights.cards.items()})
