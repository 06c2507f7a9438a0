"""The search between two draws, which the solver and the fair player share."""

from heapq import heapify, heappop, heappush

from solitaire.solver.piles import FINGERPRINT
from solitaire.solver.states import Option, State


def explore(starts: list[State], width: int) -> list[State]:
    """Up to `width` states that need no draw, found by always going on from the best in sight.

    None of them has a safe card left to play. If one is won, it is the only one returned.
    """
    ways: dict[int, State | Option] = {start.rating & FINGERPRINT: start for start in starts}
    frontier = [start.rating for start in starts]
    heapify(frontier)
    found: list[State] = []
    while frontier and len(found) < width:
        state = ways[heappop(frontier) & FINGERPRINT]
        if isinstance(state, tuple):
            rating, parent, source, target, count = state
            state = parent.after(rating, source, target, count)
        options, forced = state.options()
        if not forced:
            if not options and state.won:
                return [state]
            found.append(state)
        for option in options:
            if (fingerprint := option[0] & FINGERPRINT) not in ways:
                ways[fingerprint] = option
                heappush(frontier, option[0])
    return found
