"""Deals and puzzles that were graded beforehand, so that a practice game needs no search.

The lists are public. Don't use them for a game whose cards must be secret.
"""

from collections.abc import Mapping, Sequence

from solitaire import graded_lists
from solitaire.gentle import GENTLE_DEALS
from solitaire.solver.difficulty import Difficulty


def deals(difficulty: Difficulty) -> Sequence[int]:
    """Return the numbers of the listed deals of this difficulty, in rising order."""
    return {
        Difficulty.GENTLE: GENTLE_DEALS,
        Difficulty.EASY: graded_lists.EASY_DEALS,
        Difficulty.HARD: graded_lists.HARD_DEALS,
    }[difficulty]


def puzzles(difficulty: Difficulty) -> Mapping[int, int]:
    """Return the par of each listed puzzle of this difficulty, by its number, in rising order."""
    return {
        Difficulty.GENTLE: graded_lists.GENTLE_PUZZLES,
        Difficulty.EASY: graded_lists.EASY_PUZZLES,
        Difficulty.HARD: graded_lists.HARD_PUZZLES,
    }[difficulty]
