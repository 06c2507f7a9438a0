"""How many taps a line of moves takes on the pad."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from solitaire.autoplay import players_moves
from solitaire.errors import IllegalMove
from solitaire.moves import DRAW, FOUNDATION, SOURCES, Move
from solitaire.pad import tapped
from solitaire.plays import plays_from, single_moves
from solitaire.position import Position
from solitaire.shortcuts import all_up, can_draw_to_next_play, draw_to_next_play, settled


def count_taps(position: Position, moves: Iterable[Move], *, autoplay: bool = True) -> int:
    """The fewest taps that follow legal moves to their end.

    An action counts only if it lands on a position of the line, up to the order of the columns.
    `All up` may also send up now what the line sends up later, if nothing between needs it.
    A play from the menu takes two taps, and so does one where twins make the tap ask which.
    """
    line = tuple(moves)
    orders = {line, _with_moves_up_gathered(position, line)}
    return min(_fewest_taps(position, order, autoplay=autoplay) for order in orders)


def _fewest_taps(position: Position, moves: tuple[Move, ...], *, autoplay: bool) -> int:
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
        on_pad = tapped(layout, source)
        for play in plays_from(layout, source):
            yield single_moves(layout, play), 1 if on_pad == [play] else 2
    yield all_up(layout), 1
    if layout.stock:
        yield [DRAW], 1
    if can_draw_to_next_play(layout):
        yield draw_to_next_play(position, autoplay=autoplay), 1


def _with_moves_up_gathered(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    for index in range(len(moves)):
        if moves[index].target == FOUNDATION:
            moves = moves[:index] + _with_all_up_first(position, moves[index:])
        position = position.after(moves[index])
    return moves


def _with_all_up_first(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The same moves with those of `All up` first, if they can be put in that order."""
    first, rest = tuple(all_up(position.layout)), list(moves)
    if moves[: len(first)] == first:
        return moves
    for up in first:
        if next((move for move in rest if up.source in move), None) != up:
            return moves
        rest.remove(up)
    try:
        position.after_all((*first, *rest))
    except IllegalMove:  # A twin needed the foundation first.
        return moves
    return (*first, *rest)
