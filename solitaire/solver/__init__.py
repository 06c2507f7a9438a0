"""A solver that knows the stock, a fair player that doesn't, and what is built on the two."""

from solitaire.solver.budget import Budget
from solitaire.solver.difficulty import Difficulty, find_deal
from solitaire.solver.fair import play_fair
from solitaire.solver.grading import Grade, Puzzle, find_puzzle, grade_puzzle
from solitaire.solver.hints import Hint, hint
from solitaire.solver.plain import play_plain
from solitaire.solver.puzzle_hints import puzzle_hint
from solitaire.solver.puzzle_solving import last_winnable, losing_action, solve_puzzle
from solitaire.solver.reviews import Review, review
from solitaire.solver.solution import Solution, Verdict
from solitaire.solver.solving import solve

__all__ = [
    "Budget",
    "Difficulty",
    "Grade",
    "Hint",
    "Puzzle",
    "Review",
    "Solution",
    "Verdict",
    "find_deal",
    "find_puzzle",
    "grade_puzzle",
    "hint",
    "last_winnable",
    "losing_action",
    "play_fair",
    "play_plain",
    "puzzle_hint",
    "review",
    "solve",
    "solve_puzzle",
]
