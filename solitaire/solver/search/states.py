"""The search between two draws, which the solver and the fair player share, and its states."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from heapq import heapify, heappop, heappush
from operator import getitem

from solitaire.cards import ALL_CARDS
from solitaire.layout import Layout
from solitaire.moves import DRAW, FOUNDATION, WASTE, Place
from solitaire.solver.search.encoding import (
    NO_CARD,
    SUIT_SPAN,
    Code,
    Trail,
    code,
    lower_foundation,
    wanted_cards,
)
from solitaire.solver.search.evaluation import Costs
from solitaire.solver.search.piles import COST_UNIT, FINGERPRINT, Column, RatedPile, Waste

Option = tuple[int, "State", Place, Place, int]
"""A play not yet made: the rating that it leads to, from what state, source, target and count."""

_NONE_UP = sum(SUIT_SPAN * (index // 2) + 1 for index in range(8))


class Evaluator:
    """Makes states and rates them by one set of `Costs`. Its states share their piles."""

    def __init__(self, costs: Costs) -> None:
        self.empty_columns = [cost * COST_UNIT for cost in costs.empty_columns]
        self.up_first = {card: own.up_first * COST_UNIT for card, own in costs.cards.items()}
        self.move_cost = costs.move_cost * COST_UNIT
        self._no_column: RatedPile = Column(costs.cards)
        self._no_waste: RatedPile = Waste(costs.cards, fingerprint=4 * SUIT_SPAN)

    def state(self, layout: Layout) -> State:
        piles = [reduce(getitem, map(code, column), self._no_column) for column in layout.columns]
        piles.append(reduce(getitem, map(code, layout.waste), self._no_waste))
        return self._rated(piles, wanted_cards(layout), None, column_moves=0)

    def reevaluate(self, states: list[State]) -> list[State]:
        """Return another evaluator's states, rated by this one's costs."""
        copies: dict[int, RatedPile] = {}

        def copy(pile: RatedPile) -> RatedPile:
            if not pile.card:
                return self._no_waste if isinstance(pile, Waste) else self._no_column
            if id(pile) not in copies:
                copies[id(pile)] = copy(pile.below)[pile.card]
            return copies[id(pile)]

        return [
            self._rated([*map(copy, each.piles)], each.wanted, each.trail, each.column_moves)
            for each in states
        ]

    def _rated(
        self, piles: list[RatedPile], wanted: list[Code], trail: Trail, column_moves: int
    ) -> State:
        empties = [pile.card for pile in piles[:WASTE]].count(NO_CARD)
        rating = sum([pile.rating for pile in piles]) + sum(self.empty_columns[:empties])
        for higher in wanted[::2]:
            ace = higher - higher % SUIT_SPAN + 1
            rating += sum(map(self.up_first.__getitem__, range(ace, higher)))
        return State(
            self, rating + column_moves * self.move_cost, piles, wanted, trail, column_moves
        )


@dataclass(slots=True, eq=False)
class State:
    """A layout, and how it was reached. Never changed once made, so its lists may be shared."""

    evaluator: Evaluator
    rating: int
    piles: list[RatedPile]
    """The columns, then the waste."""
    wanted: list[Code]
    trail: Trail
    column_moves: int
    """How many moves into a column the rating has been charged for."""

    @property
    def cost(self) -> int:
        return self.rating // COST_UNIT

    @property
    def cards_up(self) -> int:
        return sum(self.wanted) - _NONE_UP

    @property
    def won(self) -> bool:
        return sum(self.wanted) == _NONE_UP + ALL_CARDS

    def drawing(self, card: Code) -> State:
        piles = self.piles.copy()
        waste = piles[WASTE] = piles[WASTE][card]
        trail = self.trail, DRAW.source, DRAW.target, 1
        return State(
            self.evaluator, self.rating + waste.step, piles, self.wanted, trail, self.column_moves
        )

    def after(self, rating: int, source: Place, target: Place, count: int) -> State:
        piles, wanted, column_moves = self.piles.copy(), self.wanted, self.column_moves
        pile = piles[source]
        if target == FOUNDATION:
            wanted = wanted.copy()
            wanted[wanted.index(pile.card)] += 1
            piles[source] = pile.below
        elif count == 1:
            piles[source], piles[target] = pile.below, piles[target][pile.card]
            column_moves += 1
        else:
            piles[source] = pile.under(count)
            piles[target] = piles[target].with_run(pile.card, count)
            column_moves += _moves_to_carry(count)
        return State(
            self.evaluator, rating, piles, wanted, (self.trail, source, target, count), column_moves
        )

    def options(self) -> tuple[list[Option], bool]:
        """The plays worth trying, and whether that is just a safe card, which must go up first.

        A run is split into an empty column only to move it whole or to send up a card of it.
        That can miss a win, so nothing is ever proven with these options.
        """
        evaluator, piles, wanted = self.evaluator, self.piles, self.wanted
        tops = [pile.card for pile in piles]
        del tops[WASTE]
        empties = tops.count(NO_CARD)
        if empties:
            space = tops.index(NO_CARD)
            empty, filling = piles[space], evaluator.empty_columns[empties - 1]
        options: list[Option] = []
        shown, rising = set(tops), set(wanted)
        for source, pile in enumerate(piles):
            card = pile.card
            if not (empties or card in rising or card + 1 in shown) or not card:
                continue
            parent = card + 1
            lifted = self.rating - pile.step
            alone = not pile.below.card and source != WASTE
            if alone:
                lifted += evaluator.empty_columns[empties]
            if card in rising:
                lower = lower_foundation(card)
                rating = lifted + evaluator.up_first[card] if wanted[lower - 1] == card else lifted
                if wanted[lower] == card:
                    return [(rating, self, source, FOUNDATION, 1)], True
                options.append((rating, self, source, FOUNDATION, 1))
            lifted += evaluator.move_cost
            if parent in shown:
                for target in _columns_showing(parent, tops):
                    options.append((lifted + piles[target][card].step, self, source, target, 1))
            if empties and not alone:
                if pile.run < 2 or parent in rising:
                    options.append((lifted + empty[card].step - filling, self, source, space, 1))
                if pile.run > 1 and (empties > 1 or parent + 1 in shown):
                    options += self._run_options(source, tops, empties)
        return options, False

    def _run_options(self, source: Place, tops: list[Code], empties: int) -> Iterator[Option]:
        """Moving several cards by way of empty columns, as one play.

        Taken singly the first moves look so bad that a best-first search would not get past them.
        """
        pile = self.piles[source]
        for count in range(2, min(pile.run, 2**empties) + 1):
            parent = pile.card + count
            if parent in tops:
                for target in _columns_showing(parent, tops):
                    yield self._run_option(source, target, count, empties)
            uncovers = count == pile.run or parent in self.wanted
            if uncovers and count <= 2 ** (empties - 1) and pile.under(count).card:
                yield self._run_option(source, tops.index(NO_CARD), count, empties)

    def _run_option(self, source: Place, target: Place, count: int, empties: int) -> Option:
        pile, onto = self.piles[source], self.piles[target]
        left, built = pile.under(count), onto.with_run(pile.card, count)
        rating = self.rating + left.rating - pile.rating + built.rating - onto.rating
        rating += _moves_to_carry(count) * self.evaluator.move_cost
        if not left.card:
            rating += self.evaluator.empty_columns[empties]
        if not onto.card:
            rating -= self.evaluator.empty_columns[empties - 1]
        return rating, self, source, target, count


def _moves_to_carry(count: int) -> int:
    """Every card of a run but its head has to move at least twice."""
    return 2 * count - 1


def _columns_showing(card: Code, tops: list[Code]) -> tuple[Place, ...]:
    first = tops.index(card)
    return (first,) if tops.count(card) == 1 else (first, tops.index(card, first + 1))


def explore(starts: list[State], width: int) -> list[State]:
    """Return up to `width` states that can be reached without a draw, searching best first.

    None of them has a safe card left to play. If one is won, it is the only one returned.
    """
    ways: dict[int, State | Option] = {start.rating & FINGERPRINT: start for start in starts}
    frontier = [start.rating for start in starts]
    heapify(frontier)
    found: list[State] = []
    while frontier and len(found) < width:
        state = ways[heappop(frontier) & FINGERPRINT]
        if isinstance(state, tuple):
            rating, parent, source, target, count = state
            state = parent.after(rating, source, target, count)
        options, forced = state.options()
        if not forced:
            if not options and state.won:
                return [state]
            found.append(state)
        for option in options:
            if (fingerprint := option[0] & FINGERPRINT) not in ways:
                ways[fingerprint] = option
                heappush(frontier, option[0])
    return found
