"""Finding deals that are known to be winnable."""

from collections.abc import Sequence
from enum import StrEnum

from solitaire.deals import deal
from solitaire.position import Position
from solitaire.solver.budget import Budget
from solitaire.solver.fair import play_fair
from solitaire.solver.solution import Verdict
from solitaire.solver.solving import solve

_SOLVER_BUDGET = Budget(states=20_000)


class Difficulty(StrEnum):
    EASY = "easy"
    """The fair player won it, without seeing the stock."""
    HARD = "hard"
    """The fair player lost it, and the solver won it."""


def find_deal(candidates: Sequence[int], difficulty: Difficulty) -> int | None:
    """The first of the deal numbers that has this difficulty. The same on every machine."""
    return next((number for number in candidates if _qualifies(deal(number), difficulty)), None)


def _qualifies(opening: Position, difficulty: Difficulty) -> bool:
    if play_fair(opening).verdict == Verdict.WON:
        return difficulty == Difficulty.EASY
    return difficulty == Difficulty.HARD and solve(opening, _SOLVER_BUDGET).verdict == Verdict.WON
