"""Where a finished game could still have been won, and where it no longer could."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver.budget import Budget
from solitaire.solver.solution import Verdict
from solitaire.solver.solving import solve


@dataclass(frozen=True)
class Review:
    winnable_after: int | None
    lost_by: int | None
    line: tuple[Move, ...]


def review(opening: Position, moves: Sequence[Move]) -> Review:
    positions = list(accumulate(moves, Position.after, initial=opening))
    low, high = -1, len(positions)
    lost_by, line = None, tuple[Move, ...]()
    while high - low > 1:
        middle = (low + high) // 2
        solution = solve(positions[middle], Budget(states=30_000))
        if solution.verdict == Verdict.WON:
            low, line = middle, solution.moves
        else:
            high = middle
            lost_by = middle if solution.verdict == Verdict.LOST else lost_by
    return Review(low if low >= 0 else None, lost_by, line)
