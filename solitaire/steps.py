"""Moves together with their cards, so that a message can say which card went where."""

from collections.abc import Iterable
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, DRAW, Move
from solitaire.position import Position


class Step(NamedTuple):
    """A move with its cards. A run that is carried is one step, and goes by its highest card."""

    move: Move
    card: Card
    onto: Card | None = None
    """The card that it lands on in a column, unless the column is empty."""
    cards: int = 1

    @property
    def cards_named(self) -> str:
        """The card, or a run's highest card and its length, as in `J♠×3`."""
        return f"{self.card}×{self.cards}" if self.cards > 1 else str(self.card)


def step(layout: Layout, move: Move, cards: int = 1) -> Step:
    """Name the cards of a legal move other than a draw, which carries so many `cards`."""
    column = layout.columns[move.target] if move.target in COLUMNS else ()
    return Step(move, layout.pile(move.source)[-cards], column[-1] if column else None, cards)


def steps(position: Position, moves: Iterable[Move]) -> tuple[Step, ...]:
    """Name the cards of a series of legal moves."""
    told = []
    for move in moves:
        told.append(Step(move, position.stock[0]) if move == DRAW else step(position.layout, move))
        position = position.after(move)
    return tuple(told)
