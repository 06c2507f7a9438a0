"""Dropping the detours from a line.

The line is retold as errands, "this card onto that one", which keep their meaning when earlier
moves change. Each move into a column is then left out, or sent straight to the card's next stop,
and the change is kept if the remaining errands still send the same cards up in fewer moves.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import count
from typing import NamedTuple

from solitaire.moves import COLUMNS, DRAW, FOUNDATION, STOCK, WASTE, Move, Place
from solitaire.position import Position
from solitaire.solver.codes import SUIT_SPAN, code, wanted_cards

_Token = int
"""A card, told from its twin: its code, plus a multiple of `_CODES` that no other card has."""

_CODES = 4 * SUIT_SPAN
_SPACE: _Token = 0


class _Errand(NamedTuple):
    card: _Token
    target: Place | None
    """The waste or a foundation. None is any column that shows `onto`."""
    onto: _Token = _SPACE


def shortened(position: Position, line: Sequence[Move]) -> list[Move]:
    """A line that sends the same cards up, in no more moves."""
    start = _Board(position)
    errands = start.copy().retell(line)
    while len(fewer := _without_detours(start.copy(), errands)) < len(errands):
        errands = fewer
    return [move for errand in errands if (move := start.run(errand))]


def _without_detours(board: _Board, errands: list[_Errand]) -> list[_Errand]:
    done: list[_Errand] = []
    while errands:
        for attempt in _shortcuts(errands):
            if (rest := board.copy().run_all(attempt)) is not None:
                errands = rest
                break
        else:
            first, *errands = errands
            board.run(first)
            done.append(first)
    return done


def _shortcuts(errands: list[_Errand]) -> Iterator[list[_Errand]]:
    """Shorter lists that might do as well, by doing without the first errand."""
    first, *rest = errands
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

    def retell(self, line: Sequence[Move]) -> list[_Errand]:
        errands = []
        for source, target in line:
            card, onto = self._tops[source], self._tops[target]
            errands.append(
                _Errand(card, None, onto) if target in COLUMNS else _Errand(card, target)
            )
            self._shift(source, target)
        return errands

    def run_all(self, errands: list[_Errand]) -> list[_Errand] | None:
        """The errands that could be run, or None if one that matters could not."""
        done = []
        for errand in errands:
            if self.run(errand):
                done.append(errand)
            elif errand.target is not None:
                return None
        return done

    def run(self, errand: _Errand) -> Move | None:
        """Run an errand if it is legal now, and say what move that took."""
        card, target, onto = errand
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
