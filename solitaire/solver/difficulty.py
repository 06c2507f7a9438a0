"""Finding deals that are known to be winnable."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from solitaire.deals import deal
from solitaire.position import Position
from solitaire.solver.fair import play_fair
from solitaire.solver.plain import plain_wins
from solitaire.solver.search import Budget, Solution, Verdict
from solitaire.solver.search.beam import solve

_SOLVER_BUDGET = Budget(states=10_000)
"""Small, because trying the next deal is quicker than insisting on this one."""

_GENTLE_TRIES = 10
_GENTLE_WINS = 3
_SEEDS_PER_NUMBER = 1000


class Difficulty(StrEnum):
    """How hard a deal is. `puzzle_solving.grading` says what each grade means for a puzzle."""

    GENTLE = "gentle"
    """The plain player won it in at least 3 of 10 tries, and the fair player won it."""
    EASY = "easy"
    """The fair player won it, without seeing the stock."""
    HARD = "hard"
    """The fair player lost it, and the solver won it."""


def find_deal(candidates: Sequence[int], difficulty: Difficulty) -> int | None:
    """The first of the deal numbers that has this difficulty. The same on every machine."""
    return next((number for number in candidates if _qualifies(number, difficulty)), None)


def seeds(number: int) -> range:
    """The plain player's seed for each try at a deal or a puzzle. Grading uses the first few."""
    return range(number * _SEEDS_PER_NUMBER, (number + 1) * _SEEDS_PER_NUMBER)


def grading_line(opening: Position, difficulty: Difficulty) -> Solution:
    """Play a deal as its grading did. That is a win for every deal of this difficulty."""
    return solve(opening, _SOLVER_BUDGET) if difficulty == Difficulty.HARD else play_fair(opening)


def _qualifies(number: int, difficulty: Difficulty) -> bool:
    opening = deal(number)
    tries = plain_wins(opening, seeds(number)[:_GENTLE_TRIES])
    if difficulty == Difficulty.GENTLE and not _wins_enough(tries):
        return False
    if not _won(grading_line(opening, difficulty)):
        return False
    return difficulty != Difficulty.HARD or not _won(play_fair(opening))


def _wins_enough(tries: Iterable[bool]) -> bool:
    """Whether enough of the tries are won. It stops playing as soon as the answer is known."""
    losses = 0
    for played, won in enumerate(tries, 1):
        losses += not won
        if played - losses == _GENTLE_WINS or losses > _GENTLE_TRIES - _GENTLE_WINS:
            return won
    return False


def _won(solution: Solution) -> bool:
    return solution.verdict == Verdict.WON
