"""Finding deals that are known to be winnable."""

from collections.abc import Sequence
from enum import StrEnum

from solitaire.deals import deal
from solitaire.position import Position
from solitaire.solver.fair import play_fair
from solitaire.solver.plain import plain_wins
from solitaire.solver.search.beam import solve
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.solution import Solution, Verdict

_SOLVER_BUDGET = Budget(states=10_000)
"""Small, because trying the next deal is quicker than insisting on this one."""

_GENTLE_STAGES = (
    (slice(100, 101), 1),
    (slice(0, 10), 3),
    (slice(200, 300), 32),
    (slice(300, 400), 32),
)
"""Which of the plain player's tries make up each stage, and how many of them it must win.

The short stages save time, and passing over a good deal does no harm. The long ones rule out luck:
a deal that is won in only a fifth of all tries passes both about once in 100,000 times.
"""

_SEEDS_PER_NUMBER = 1000


class Difficulty(StrEnum):
    """How hard a deal is. `puzzle_solving.grading` says what each grade means for a puzzle."""

    GENTLE = "gentle"
    """The plain player won about a third of its tries or more, and the fair player won it."""
    EASY = "easy"
    """The fair player won it, without seeing the stock."""
    HARD = "hard"
    """The fair player lost it, and the solver won it."""


def find_deal(candidates: Sequence[int], difficulty: Difficulty) -> int | None:
    """The first of the deal numbers that has this difficulty. The same on every machine."""
    return next((number for number in candidates if _qualifies(number, difficulty)), None)


def seeds(number: int) -> range:
    """The plain player's seed for each try at a deal or a puzzle. Grading uses the first 400."""
    return range(number * _SEEDS_PER_NUMBER, (number + 1) * _SEEDS_PER_NUMBER)


def grading_line(opening: Position, difficulty: Difficulty) -> Solution:
    """Play a deal as its grading did. That is a win for every deal of this difficulty."""
    return solve(opening, _SOLVER_BUDGET) if difficulty == Difficulty.HARD else play_fair(opening)


def fair_player_wins(number: int) -> bool:
    return play_fair(deal(number)).verdict == Verdict.WON


def solver_wins(number: int) -> bool:
    """Whether the solver wins the deal in the short search that grading allows it."""
    return solve(deal(number), _SOLVER_BUDGET).verdict == Verdict.WON


def _qualifies(number: int, difficulty: Difficulty) -> bool:
    if difficulty == Difficulty.GENTLE:
        return _plain_player_wins_often(number) and fair_player_wins(number)
    if difficulty == Difficulty.EASY:
        return fair_player_wins(number)
    return solver_wins(number) and not fair_player_wins(number)


def _plain_player_wins_often(number: int) -> bool:
    opening = deal(number)
    return all(_wins_enough(opening, seeds(number)[tries], wins) for tries, wins in _GENTLE_STAGES)


def _wins_enough(opening: Position, tries: range, needed: int) -> bool:
    """Whether the plain player wins enough tries. It stops as soon as the answer is known."""
    wins = 0
    for played, won in enumerate(plain_wins(opening, tries), 1):
        wins += won
        if wins == needed or played - wins > len(tries) - needed:
            break
    return wins == needed
