"""A whole position: the layout that a player sees, and the stock that they don't."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.errors import IllegalMove
from solitaire.layout import Layout
from solitaire.moves import DRAW, Move


class Position(NamedTuple):
    """A layout and the order of its stock. Playing a move gives a new position."""

    layout: Layout
    stock: tuple[Card, ...]
    """The next card to be drawn comes first."""

    def __repr__(self) -> str:
        """Show only the layout, so that no log or traceback can give the stock away."""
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
        """The position after each move in turn, or `IllegalMove` with the reason."""
        return reduce(Position.after, moves, self)
