"""Finding deals that are known to be winnable."""

from collections.abc import Sequence
from enum import StrEnum

from solitaire.deals import deal
from solitaire.position import Position
from solitaire.solver.budget import Budget
from solitaire.solver.fair import play_fair
from solitaire.solver.solution import Solution, Verdict
from solitaire.solver.solving import solve

_SOLVER_BUDGET = Budget(states=10_000)
"""Small, because trying the next deal is quicker than insisting on this one."""


class Difficulty(StrEnum):
    EASY = "easy"
    """The fair player won it, without seeing the stock."""
    HARD = "hard"
    """The fair player lost it, and the solver won it."""


def find_deal(candidates: Sequence[int], difficulty: Difficulty) -> int | None:
    """The first of the deal numbers that has this difficulty. The same on every machine."""
    return next((number for number in candidates if _qualifies(deal(number), difficulty)), None)


def _qualifies(opening: Position, difficulty: Difficulty) -> bool:
    if difficulty == Difficulty.EASY:
        return _won(play_fair(opening))
    return _won(solve(opening, _SOLVER_BUDGET)) and not _won(play_fair(opening))


def _won(solution: Solution) -> bool:
    return solution.verdict == Verdict.WON
