"""Layouts in the form that the heuristic searches need, and the plays worth trying from them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import getitem

from solitaire.cards import ALL_CARDS
from solitaire.layout import Layout
from solitaire.moves import DRAW, FOUNDATION, WASTE, Place
from solitaire.solver.codes import NO_CARD, SUIT_SPAN, Code, code, lower_foundation, wanted_cards
from solitaire.solver.evaluation import Tariff
from solitaire.solver.piles import COST_UNIT, Column, RatedPile, Waste
from solitaire.solver.trails import Trail

Option = tuple[int, "State", Place, Place, int]
"""A play not yet made: the rating that it leads to, from what state, source, target and count."""

_NONE_UP = sum(SUIT_SPAN * (index // 2) + 1 for index in range(8))


class Appraiser:
    """Makes states whose piles are shared, and rated by one tariff."""

    def __init__(self, tariff: Tariff) -> None:
        self.empty_columns = [price * COST_UNIT for price in tariff.empty_columns]
        self.up_first = {card: price.up_first * COST_UNIT for card, price in tariff.cards.items()}
        self.toll = tariff.toll * COST_UNIT
        self._no_column = Column(tariff.cards)
        self._no_waste = Waste(tariff.cards, fingerprint=4 * SUIT_SPAN)

    def state(self, layout: Layout) -> State:
        piles = [self._pile(self._no_column, map(code, column)) for column in layout.columns]
        piles.append(self._pile(self._no_waste, map(code, layout.waste)))
        return self._rated(piles, wanted_cards(layout), None, tolls=0)

    def adopt(self, states: list[State]) -> list[State]:
        """Another appraiser's states, rated afresh."""
        copies: dict[int, RatedPile] = {}

        def copy(pile: RatedPile) -> RatedPile:
            if not pile.card:
                return self._no_waste if isinstance(pile, Waste) else self._no_column
            if id(pile) not in copies:
                copies[id(pile)] = copy(pile.below)[pile.card]
            return copies[id(pile)]

        return [
            self._rated([*map(copy, each.piles)], each.wanted, each.trail, each.tolls)
            for each in states
        ]

    @staticmethod
    def _pile(empty: RatedPile, cards: Iterable[Code]) -> RatedPile:
        return reduce(getitem, cards, empty)

    def _rated(self, piles: list[RatedPile], wanted: list[Code], trail: Trail, tolls: int) -> State:
        empties = [pile.card for pile in piles[:WASTE]].count(NO_CARD)
        rating = sum([pile.rating for pile in piles]) + sum(self.empty_columns[:empties])
        for higher in wanted[::2]:
            ace = higher - higher % SUIT_SPAN + 1
            rating += sum(map(self.up_first.__getitem__, range(ace, higher)))
        return State(self, rating + tolls * self.toll, piles, wanted, trail, tolls)


class State:
    """A layout, and how it was reached. Never changed once made, so its lists may be shared."""

    __slots__ = ("appraiser", "piles", "rating", "tolls", "trail", "wanted")

    def __init__(
        self,
        appraiser: Appraiser,
        rating: int,
        piles: list[RatedPile],
        wanted: list[Code],
        trail: Trail,
        tolls: int,
    ) -> None:
        self.appraiser = appraiser
        self.rating = rating
        self.piles = piles  # the columns, then the waste
        self.wanted = wanted
        self.trail = trail
        self.tolls = tolls  # how many moves into a column the rating has been charged for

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
            self.appraiser, self.rating + waste.step, piles, self.wanted, trail, self.tolls
        )

    def after(self, rating: int, source: Place, target: Place, count: int) -> State:
        piles, wanted, tolls = self.piles.copy(), self.wanted, self.tolls
        pile = piles[source]
        if target == FOUNDATION:
            wanted = wanted.copy()
            wanted[wanted.index(pile.card)] += 1
            piles[source] = pile.below
        elif count == 1:
            piles[source], piles[target] = pile.below, piles[target][pile.card]
            tolls += 1
        else:
            piles[source] = pile.under(count)
            piles[target] = piles[target].with_run(pile.card, count)
            tolls += _run_tolls(count)
        return State(
            self.appraiser, rating, piles, wanted, (self.trail, source, target, count), tolls
        )

    def options(self) -> tuple[list[Option], bool]:
        """The plays worth trying, and whether that is just a safe card, which must go up first.

        A run is split into an empty column only to move it whole or to send up a card of it.
        That can miss a win, so nothing is ever proven with these options.
        """
        appraiser, piles, wanted = self.appraiser, self.piles, self.wanted
        tops = [pile.card for pile in piles]
        del tops[WASTE]
        empties = tops.count(NO_CARD)
        if empties:
            space = tops.index(NO_CARD)
            empty, filling = piles[space], appraiser.empty_columns[empties - 1]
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
                lifted += appraiser.empty_columns[empties]
            if card in rising:
                lower = lower_foundation(card)
                rating = lifted + appraiser.up_first[card] if wanted[lower - 1] == card else lifted
                if wanted[lower] == card:
                    return [(rating, self, source, FOUNDATION, 1)], True
                options.append((rating, self, source, FOUNDATION, 1))
            lifted += appraiser.toll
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
        rating += _run_tolls(count) * self.appraiser.toll
        if not left.card:
            rating += self.appraiser.empty_columns[empties]
        if not onto.card:
            rating -= self.appraiser.empty_columns[empties - 1]
        return rating, self, source, target, count


def _run_tolls(count: int) -> int:
    """Every card of a run but its head has to move at least twice."""
    return 2 * count - 1


def _columns_showing(card: Code, tops: list[Code]) -> tuple[Place, ...]:
    first = tops.index(card)
    return (first,) if tops.count(card) == 1 else (first, tops.index(card, first + 1))
