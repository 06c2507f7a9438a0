"""The search between two draws, which both players share."""

from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush

from solitaire.moves import DRAW
from solitaire.solver.states import State


def explore(starts: Iterable[State]) -> Iterator[State]:
    """Every state that can be reached without a draw, always going on from the best one in sight."""
    ways = {start.rating: (start, DRAW) for start in starts}
    frontier = list(ways)
    heapify(frontier)
    while frontier:
        rating = heappop(frontier)
        parent, move = ways[rating]
        state = parent.after(move, rating)
        forced, options = state.options()
        if not forced:
            yield state
        for rating, move in options:
            if rating not in ways:
                ways[rating] = state, move
                heappush(frontier, rating)
