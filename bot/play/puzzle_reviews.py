"""The search behind a puzzle's review."""

from collections.abc import Sequence
from dataclasses import replace

from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver import Review, review, solve_puzzle
from solitaire.solver.moments import decisions


def review_puzzle(opening: Position, moves: Sequence[Move]) -> Review:
    """Hindsight, with a win that starts from a position that the player had on the table.

    That is never half way through carrying a run. For a solved puzzle it is the opening.
    """
    found = review(opening, moves)
    if found.winnable_after is None:
        return found
    starts = [0]
    if not opening.after_all(moves).layout.won:
        starts += [*decisions(opening, moves), len(moves)]
    start = max(it for it in starts if it <= found.winnable_after)
    if start == found.winnable_after:
        return found
    line = solve_puzzle(opening.after_all(moves[:start])).moves
    return replace(found, winnable_after=start, line=line)
