"""Removes the detours from a line.

Each move is described by its cards, "this card onto that one", so that it keeps its meaning when
earlier moves change. Each move into a column is then left out, or replaced by the card's next move.
The change is kept if the rest still sends the same cards up.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import count
from typing import NamedTuple

from solitaire.moves import COLUMNS, DRAW, FOUNDATION, STOCK, WASTE, Move, Place
from solitaire.position import Position
from solitaire.solver.search.encoding import SUIT_SPAN, code, wanted_cards

_CardId = int
"""Tells a card from its twin: its code, plus a multiple of `_CODES` that no other card has."""

_CODES = 4 * SUIT_SPAN
_SPACE: _CardId = 0


class _CardMove(NamedTuple):
    card: _CardId
    target: Place | None
    """The waste or a foundation. None is any column that shows `onto`."""
    onto: _CardId = _SPACE


def shortened(position: Position, line: Sequence[Move]) -> list[Move]:
    """A line that sends the same cards up, in no more moves."""
    start = _Board(position)
    card_moves = start.copy().describe(line)
    while len(fewer := _without_detours(start.copy(), card_moves)) < len(card_moves):
        card_moves = fewer
    return [move for card_move in card_moves if (move := start.run(card_move))]


def _without_detours(board: _Board, card_moves: list[_CardMove]) -> list[_CardMove]:
    done: list[_CardMove] = []
    while card_moves:
        for attempt in _shortcuts(card_moves):
            if (rest := board.copy().run_all(attempt)) is not None:
                card_moves = rest
                break
        else:
            first, *card_moves = card_moves
            board.run(first)
            done.append(first)
    return done


def _shortcuts(card_moves: list[_CardMove]) -> Iterator[list[_CardMove]]:
    """Yield shorter lists that may do as well, each without the first move."""
    first, *rest = card_moves
    if first.target is not None:
        return
    yield rest
    for index, later in enumerate(rest):
        if later.card == first.card:
            yield [later, *rest[:index], *rest[index + 1 :]]


class _Board:
    """A position that is changed in place, and whose twins can be told apart."""

    def __init__(self, position: Position) -> None:
        layout, serials = position.layout, count(0, _CODES)
        piles = (*layout.columns, layout.waste, (), position.stock[::-1])
        self._piles = [[_SPACE, *(next(serials) + code(card) for card in pile)] for pile in piles]
        self._tops = [pile[-1] for pile in self._piles]
        self._wanted = wanted_cards(layout)

    def copy(self) -> _Board:
        other = copy(self)
        other._piles = [pile.copy() for pile in self._piles]
        other._tops, other._wanted = self._tops.copy(), self._wanted.copy()
        return other

    def describe(self, line: Sequence[Move]) -> list[_CardMove]:
        card_moves = []
        for source, target in line:
            card, onto = self._tops[source], self._tops[target]
            card_moves.append(
                _CardMove(card, None, onto) if target in COLUMNS else _CardMove(card, target)
            )
            self._shift(source, target)
        return card_moves

    def run_all(self, card_moves: list[_CardMove]) -> list[_CardMove] | None:
        """Make the moves that are legal and return them, or None if a draw or a move up is not."""
        done = []
        for card_move in card_moves:
            if self.run(card_move):
                done.append(card_move)
            elif card_move.target is not None:
                return None
        return done

    def run(self, card_move: _CardMove) -> Move | None:
        """Make a move if it is legal now, and return it as an ordinary `Move`."""
        card, target, onto = card_move
        tops = self._tops
        if card not in tops:
            return None
        source = tops.index(card)
        if (source == STOCK) != (target == WASTE) or source == FOUNDATION:
            return None
        if target is None:
            if onto not in tops[:WASTE]:
                return None
            target = tops.index(onto)
        elif target == FOUNDATION and card % _CODES not in self._wanted:
            return None
        self._shift(source, target)
        return DRAW if source == STOCK else Move(source, target)

    def _shift(self, source: Place, target: Place) -> None:
        card = self._piles[source].pop()
        self._piles[target].append(card)
        self._tops[source], self._tops[target] = self._piles[source][-1], card
        if target == FOUNDATION:
            self._wanted[self._wanted.index(card % _CODES)] += 1
