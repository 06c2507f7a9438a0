"""A whole position: the layout that a player sees, and the stock that they don't."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.errors import IllegalMove
from solitaire.layout import Layout
from solitaire.moves import DRAW, FOUNDATION, Move


class Position(NamedTuple):
    """A value: playing a move gives a new position."""

    layout: Layout
    stock: tuple[Card, ...]
    """The next card to be drawn comes first."""

    def __repr__(self) -> str:
        """Leave out the stock, so that no log or traceback can show it."""
        return f"Position({self.layout!r})"

    def after(self, move: Move) -> Position:
        """The position after a move, or `IllegalMove` with the reason."""
        layout, stock = self
        if move != DRAW:
            return Position(layout.after(move), stock)
        if not stock:
            raise IllegalMove("The stock is empty, and there is no redeal.")
        waste = (*layout.waste, stock[0])
        return Position(
            Layout(layout.columns, waste, layout.foundations, len(stock) - 1), stock[1:]
        )

    def after_all(self, moves: Iterable[Move]) -> Position:
        """The same as `after` for each move in turn. It is quicker, as every tap replays a game."""
        cards = _Cards(self)
        for move in moves:
            if not cards.shift(move):
                cards = _Cards(cards.position().after(move))  # It says why the move is illegal.
        return cards.position()


class _Cards:
    """A position that changes in place."""

    def __init__(self, position: Position) -> None:
        layout, stock = position
        self._foundations = list(layout.foundations)
        self._piles = [*layout.columns, layout.waste, (), stock[::-1]]
        """By place, each with its free card last."""

    def shift(self, move: Move) -> bool:
        """Make a move if it is legal, and say whether it was."""
        (source, target), piles, foundations = move, self._piles, self._foundations
        if not (pile := piles[source]):
            return False
        card = pile[-1]
        if target == FOUNDATION:
            rank, suit = card
            index = 2 * suit + (foundations[2 * suit] != rank - 1)
            if foundations[index] != rank - 1:
                return False
            foundations[index] = rank
        elif move == DRAW or not piles[target] or card.fits_on(piles[target][-1]):
            piles[target] += (card,)
        else:
            return False
        piles[source] = pile[:-1]
        return True

    def position(self) -> Position:
        *columns, waste, _, stock = self._piles
        layout = Layout(tuple(columns), waste, tuple(self._foundations), len(stock))
        return Position(layout, stock[::-1])
