"""The plain player, who makes every obvious move and never looks ahead. It stands for a newcomer.

After the safe cards it takes the first of these that is possible, at random among equals, and
never returns to a layout: any card up; the waste card onto a card; a column's card onto a card,
unless it already lies in sequence; the waste card into an empty column; a draw; with the stock
gone, a column's card into an empty column.
"""

import random
from collections.abc import Hashable, Iterable, Iterator

from solitaire.moves import COLUMNS, DRAW, FOUNDATION, WASTE, Move, Place
from solitaire.position import Position
from solitaire.solver.search.encoding import NO_CARD, lower_foundation, padded_codes, wanted_cards
from solitaire.solver.search.solution import Solution

_Move = tuple[Place, Place]
"""Quicker to make than a `Move`, and finding one gentle deal takes a million of them."""


def play_plain(position: Position, seed: int) -> Solution:
    """Play until the game is won or no obvious move is left. A seed always gives the same game."""
    game = _Game(_piles(position), wanted_cards(position.layout))
    return Solution.replayed(position, [Move(*move) for move in game.play(seed)])


def plain_wins(position: Position, seeds: Iterable[int]) -> Iterator[bool]:
    """Yield whether `play_plain` wins with each seed. It is faster, as it replays no moves."""
    piles, wanted = _piles(position), wanted_cards(position.layout)
    for seed in seeds:
        game = _Game(piles, wanted)
        game.play(seed)
        yield game.won


def _piles(position: Position) -> list[bytes]:
    """The columns, the waste and the stock, each with its next card last."""
    layout, stock = position
    return padded_codes(*layout.columns, layout.waste, stock[::-1])


class _Game:
    """A position that is changed in place."""

    def __init__(self, piles: list[bytes], wanted: list[int]) -> None:
        *self._columns, self._waste, self._stock = map(bytearray, piles)
        self._piles = [*self._columns, self._waste]
        self._tops = [column[-1] for column in self._columns]
        self._wanted = wanted.copy()
        self._moves: list[_Move] = []
        self._passed: set[Hashable] = set()

    @property
    def won(self) -> bool:
        return not (any(self._tops) or self._waste[-1] or self._stock[-1])

    def play(self, seed: int) -> list[_Move]:
        fraction = random.Random(seed).random
        while True:
            if moves := self._obvious_moves():
                self._make(moves[int(len(moves) * fraction())] if len(moves) > 1 else moves[0])
            elif self._stock[-1]:
                self._draw_to_next_play()
            else:
                return self._moves

    def _obvious_moves(self) -> list[_Move]:
        """List the best obvious moves, which are equally good. With none, draw or stop."""
        tops, wanted, waste = self._tops, self._wanted, self._waste[-1]
        if rising := {waste, *tops}.intersection(wanted):
            ups = []
            for source, card in enumerate((*tops, waste)):
                if card in rising:
                    if wanted[lower_foundation(card)] == card:
                        return [(source, FOUNDATION)]
                    ups.append((source, FOUNDATION))
            return ups
        if waste and waste + 1 in tops:
            return [(WASTE, target) for target in COLUMNS if tops[target] == waste + 1]
        builds = [
            (source, target)
            for source, card in enumerate(tops)
            if card + 1 in tops and card and self._columns[source][-2] != card + 1
            for target in COLUMNS
            if tops[target] == card + 1
        ]
        if builds and (builds := self._to_new_layouts(builds)):
            return builds
        if NO_CARD not in tops:
            return []
        space = tops.index(NO_CARD)
        if waste:
            return [(WASTE, space)]
        if self._stock[-1]:
            return []
        return self._to_new_layouts([(source, space) for source in COLUMNS if tops[source]])

    def _to_new_layouts(self, moves: list[_Move]) -> list[_Move]:
        """Keep only the moves that lead to a layout that this game has not had before.

        A loop needs a column's card to go into an empty column. That doesn't happen while the stock
        or the waste has a card, so until then every move is kept.
        """
        if self._stock[-1] or self._waste[-1]:
            return moves
        columns = [*map(bytes, self._columns)]
        self._passed.add(tuple(sorted(columns)))
        return [move for move in moves if _shape_after(columns, move) not in self._passed]

    def _make(self, move: _Move) -> None:
        source, target = move
        card = self._piles[source].pop()
        if source != WASTE:
            self._tops[source] = self._piles[source][-1]
        if target == FOUNDATION:
            self._wanted[self._wanted.index(card)] += 1
        else:
            self._piles[target].append(card)
            self._tops[target] = card
        self._moves.append(move)

    def _draw_to_next_play(self) -> None:
        """Draw until the waste card can be played or the stock is empty."""
        stock, waste, tops, wanted = self._stock, self._waste, self._tops, self._wanted
        while stock[-1]:
            waste.append(card := stock.pop())
            self._moves.append(DRAW)
            if card in wanted or card + 1 in tops or NO_CARD in tops:
                return


def _shape_after(columns: list[bytes], move: _Move) -> Hashable:
    source, target = move
    after = columns.copy()
    after[target] += after[source][-1:]
    after[source] = after[source][:-1]
    return tuple(sorted(after))
