"""How a search reached a state, and the ordinary moves that this stands for."""

from collections.abc import Iterator

from solitaire.layout import Layout
from solitaire.moves import COLUMNS, STOCK, Move, Place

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
        moves += _run_moves(source, target, count, spare)
        heights[source] -= count
        heights[target] += count
    return moves


def _run_moves(source: Place, target: Place, count: int, spare: list[Place]) -> Iterator[Move]:
    """Move a run one card at a time. Each spare column doubles the length that can be moved."""
    if count == 1:
        yield Move(source, target)
        return
    parking, *others = spare
    parked = max(1, count - 2 ** len(others))
    yield from _run_moves(source, parking, parked, others)
    yield from _run_moves(source, target, count - parked, others)
    yield from _run_moves(parking, target, parked, others)
