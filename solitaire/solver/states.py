"""Positions in the form that searches need."""

from __future__ import annotations

from solitaire.cards import Card, Pile
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, SOURCES, WASTE, Move
from solitaire.solver.evaluation import Weights

SHIFT = 64
MOVES = [[Move(source, target) for target in range(12)] for source in SOURCES]


def code(card: Card) -> int:
    return 16 * card.suit + card.rank


class Stack:
    __slots__ = ("above", "below", "card", "cards", "cost", "in_waste", "mark", "rating", "w")

    def __init__(self, w: Weights, in_waste: bool, below: Stack | None = None, card: int = 0):
        self.w, self.in_waste, self.below, self.card = w, in_waste, below or self, card
        self.above: dict[int, Stack] = {}
        self.cards: tuple[int, ...] = ()
        self.mark = self.cost = self.rating = 0
        if below is None:
            return
        self.cards = (*below.cards, card)
        mark = ((below.mark + card + 99 * in_waste) * 0x9E3779B97F4A7C15) % 2**64
        self.mark = (mark ^ mark >> 29) % 2**58
        lower = any(card & 48 < c < card for c in below.cards)
        if in_waste:
            cost = 12 * w.waste + 2 * w.waste_low * (7 - card % 16)
            cost += 12 * (w.waste_over_lower * lower + w.waste_twins * (card in below.cards))
            cost += 12 * w.waste_sequence * (abs(below.card - card) == 1)
        else:
            cost = 12 * w.over_lower * lower + w.depth * sum(13 - c % 16 for c in below.cards)
            cost += 12 * w.out_of_sequence * (below.card not in (0, card + 1))
        self.cost = cost = below.cost + cost
        if not in_waste and self.cards == tuple(range(self.cards[0], card - 1, -1)):
            cost += 12 * (w.run + w.lone * (not below.card))
        self.rating = (cost << SHIFT) + self.mark

    def plus(self, card: int) -> Stack:
        if card not in self.above:
            self.above[card] = Stack(self.w, self.in_waste, self, card)
        return self.above[card]

    def holding(self, pile: Pile) -> Stack:
        stack = self
        for card in pile:
            stack = stack.plus(code(card))
        return stack


class State:
    __slots__ = ("foundations", "move", "parent", "piles", "rating")

    def __init__(
        self,
        rating: int,
        piles: list[Stack],
        foundations: list[int],
        parent: State | None,
        move: Move,
    ):
        self.rating, self.piles, self.foundations = rating, piles, foundations
        self.parent, self.move = parent, move

    @staticmethod
    def of(layout: Layout, w: Weights) -> State:
        empty = Stack(w, False)
        piles = [*map(empty.holding, layout.columns), Stack(w, True).holding(layout.waste)]
        foundations = [16 * (i // 2) + rank + 1 for i, rank in enumerate(layout.foundations)]
        return State(0, piles, foundations, None, DRAW)

    @property
    def cards_up(self) -> int:
        return sum(self.foundations) - 200

    @property
    def key(self) -> tuple[int, ...]:
        return tuple(sorted(map(id, self.piles)))

    def line(self) -> list[Move]:
        moves, state = [], self
        while state.parent:
            moves.append(state.move)
            state = state.parent
        return moves[::-1]

    def drawing(self, card: int) -> State:
        waste = self.piles[WASTE]
        piles = [*self.piles[:WASTE], waste.plus(card)]
        rating = self.rating - waste.rating + piles[WASTE].rating
        return State(rating, piles, self.foundations, self, DRAW)

    def after(self, move: Move, rating: int) -> State:
        if move is DRAW:
            return self
        source, target = move
        piles, foundations = self.piles.copy(), self.foundations
        card = piles[source].card
        piles[source] = piles[source].below
        if target == FOUNDATION:
            foundations = foundations.copy()
            foundations[foundations.index(card)] += 1
        else:
            piles[target] = piles[target].plus(card)
        return State(rating, piles, foundations, self, move)

    def options(self) -> tuple[bool, list[tuple[int, Move]]]:
        piles, foundations = self.piles, self.foundations
        tops = [pile.card for pile in piles[:WASTE]]
        empties, w = tops.count(0), piles[0].w
        room = (w.first_empty, w.first_empty + w.second_empty, *[w.further_empty] * 9)
        options = []
        for source, pile in enumerate(piles):
            if not (card := pile.card):
                continue
            rating = self.rating - pile.rating + pile.below.rating
            lone = source != WASTE and not pile.below.card
            if lone:
                rating += 12 * room[empties] << SHIFT
            if card in foundations:
                up = 12 * (w.lower if foundations.index(card) % 2 else w.higher) << SHIFT
                option = rating + up, MOVES[source][FOUNDATION]
                if foundations[card // 16 * 2 + 1] == card:
                    return True, [option]
                options.append(option)
            if card + 1 in tops:
                for target in COLUMNS:
                    if tops[target] == card + 1:
                        onto = piles[target]
                        change = onto.plus(card).rating - onto.rating
                        options.append((rating + change, MOVES[source][target]))
            if empties and not lone:
                target = tops.index(0)
                change = piles[target].plus(card).rating - (12 * room[empties - 1] << SHIFT)
                options.append((rating + change, MOVES[source][target]))
        return False, options
