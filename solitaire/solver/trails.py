"""How a search reached a state, and the ordinary moves that this stands for."""

from solitaire.layout import Layout
from solitaire.moves import COLUMNS, STOCK, Move, Place
from solitaire.plays import run_moves

Trail = tuple["Trail", Place, Place, int] | None
"""The trail before the last play, then that play's source, target and number of cards."""


def moves_along(trail: Trail, start: Layout) -> list[Move]:
    plays = []
    while trail:
        trail, source, target, count = trail
        plays.append((source, target, count))
    heights = [*map(len, start.columns), *[0] * (STOCK + 1 - len(COLUMNS))]
    moves: list[Move] = []
    for source, target, count in reversed(plays):
        spare = [column for column in COLUMNS if not heights[column] and column != target]
        moves += run_moves(source, target, count, spare)
        heights[source] -= count
        heights[target] += count
    return moves
