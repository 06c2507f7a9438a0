"""How many taps a line of moves takes on the pad."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from solitaire.autoplay import players_moves
from solitaire.moves import DRAW, SOURCES, Move
from solitaire.pad import tapped
from solitaire.plays import plays_from, single_moves
from solitaire.position import Position
from solitaire.shortcuts import all_up, can_draw_to_next_play, draw_to_next_play, settled


def count_taps(position: Position, moves: Iterable[Move], *, autoplay: bool = True) -> int:
    """The fewest taps that follow legal moves to their end.

    An action counts only if it lands on a position of the line, up to the order of the columns.
    A play from the menu takes two taps, and so does one where twins make the tap ask which.
    """
    if autoplay:
        line = [settled(position), *(after for _, after in players_moves(position, moves))]
    else:
        line = list(accumulate(moves, Position.after, initial=position))
    fewest = {line[0].layout.shape: 0}
    for now in line[:-1]:
        so_far = fewest[now.layout.shape]
        for action, taps in _actions(now, autoplay=autoplay):
            after = now.after_all(action)
            shape = (settled(after) if autoplay else after).layout.shape
            fewest[shape] = min(fewest.get(shape, so_far + taps), so_far + taps)
    return fewest[line[-1].layout.shape]


def _actions(position: Position, *, autoplay: bool) -> Iterator[tuple[Iterable[Move], int]]:
    """The moves of everything that the controls offer, and the taps that it takes."""
    layout = position.layout
    for source in SOURCES:
        possible = plays_from(layout, source)
        on_pad = tapped(layout, source) if len(possible) > 1 else possible
        for play in possible:
            yield single_moves(layout, play), 1 if on_pad == [play] else 2
    yield all_up(layout), 1
    if layout.stock:
        yield [DRAW], 1
    if can_draw_to_next_play(layout):
        yield draw_to_next_play(position, autoplay=autoplay), 1
