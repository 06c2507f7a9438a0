"""The search between two draws, which the solver and the fair player share."""

from heapq import heapify, heappop, heappush

from solitaire.solver.states import Option, State


def explore(starts: list[State], width: int) -> list[State]:
    """Up to `width` states that need no draw, found by always going on from the best in sight.

    None of them has a safe card left to play. If one is won, it is the only one returned.
    """
    ways: dict[int, State | Option] = {start.rating: start for start in starts}
    frontier = list(ways)
    heapify(frontier)
    found: list[State] = []
    while frontier and len(found) < width:
        state = ways[heappop(frontier)]
        if isinstance(state, tuple):
            rating, parent, source, target, count = state
            state = parent.after(rating, source, target, count)
        options, forced = state.options()
        if not forced:
            if not options and state.won:
                return [state]
            found.append(state)
        for option in options:
            if (rating := option[0]) not in ways:
                ways[rating] = option
                heappush(frontier, rating)
    return found
