"""Columns and wastes that are evaluated once, however many states they appear in.

A *rating* is a cost in its high bits and a fingerprint of the cards in its low bits. Ratings add up
over piles, so one addition gives both the cost and the identity of the state after a move, without
building it. Most states are never built.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from solitaire.solver.search.encoding import NO_CARD, SUIT_SPAN, Code
from solitaire.solver.search.evaluation import CardCosts

COST_UNIT = 1 << 64
"""What a cost of 1 adds to a rating. The fingerprints of all the piles come to less."""
FINGERPRINT = COST_UNIT - 1
"""The bits of a rating that identify the state."""

_PILE_FINGERPRINT = (1 << 60) - 1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15
_LOWER_OF_SUIT = [(1 << card) - (1 << card - card % SUIT_SPAN) for card in range(4 * SUIT_SPAN)]


@dataclass(slots=True, eq=False, repr=False)
class RatedPile(dict[Code, "RatedPile"]):
    """A pile, empty when made. `pile[card]` is the pile with that card on top, made on first use.

    It is a `dict` because that look-up is the search's innermost step.
    """

    costs: dict[Code, CardCosts]
    fingerprint: int = 0
    card: Code = NO_CARD
    below: RatedPile = field(init=False)
    held: int = 0  # a bit for each card in the pile
    run: int = 0  # how many cards at the top of a column are in sequence
    cost: int = 0  # the part that stays when more cards are put on
    top_cost: int = 0  # the part that changes when they are
    per_card: int = 0  # what the cards here charge for each one put over them
    rating: int = 0
    step: int = 0  # the rating, less that of the pile below

    def __post_init__(self) -> None:
        self.below = self

    def __missing__(self, card: Code) -> RatedPile:
        mixed = (self.fingerprint + card) * _GOLDEN_RATIO
        pile = self[card] = type(self)(self.costs, (mixed ^ mixed >> 47) & _PILE_FINGERPRINT)
        pile.card, pile.below, pile.held = card, self, self.held | 1 << card
        pile.evaluate(self, self.costs[card])
        pile.rating = (pile.cost + pile.top_cost) * COST_UNIT + pile.fingerprint
        pile.step = pile.rating - self.rating
        return pile

    def under(self, count: int) -> RatedPile:
        """What is left when `count` cards are taken off."""
        pile = self
        for _ in range(count):
            pile = pile.below
        return pile

    def with_run(self, card: Code, count: int) -> RatedPile:
        """This pile with a run of `count` cards on it, of which `card` is the lowest."""
        pile = self
        for each in range(card + count - 1, card - 1, -1):
            pile = pile[each]
        return pile

    def evaluate(self, below: RatedPile, own: CardCosts) -> None:
        """Work out the cost from that of the pile below and the costs of the top card."""
        raise NotImplementedError


class Column(RatedPile):
    __slots__ = ()

    def evaluate(self, below: RatedPile, own: CardCosts) -> None:
        card = self.card
        cost = below.cost + below.per_card + own.in_column
        if below.held & _LOWER_OF_SUIT[card]:
            cost += own.over_lower
        self.run = below.run + 1 if below.card == card + 1 else 1
        if below.card and self.run == 1:
            cost += own.out_of_sequence + self.costs[below.card].blocked
        self.cost = cost
        self.per_card = below.per_card + own.buried
        self.top_cost = own.exposed if below.card else own.exposed + own.alone
        if not self.under(self.run).card:
            self.top_cost += self.costs[card + self.run - 1].heads_column


class Waste(RatedPile):
    __slots__ = ()

    def evaluate(self, below: RatedPile, own: CardCosts) -> None:
        card = self.card
        cost = below.cost + below.per_card // 8 + own.in_waste
        if below.held & _LOWER_OF_SUIT[card]:
            cost += own.waste_over_lower
        if below.held == self.held:
            cost += own.waste_over_twin
        if below.card == card + 1:
            cost += own.waste_on_parent
        elif below.card and below.card == card - 1:
            cost += own.waste_on_child
        self.cost = cost
        self.per_card = below.per_card + own.waste_buried
        self.top_cost = below.top_cost * 2 // 3 + own.waste_top
