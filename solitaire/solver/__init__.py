"""A solver that knows the stock, a fair player that doesn't, and what is built on the two.

`search` has the searches, `hints` explains the next play, `moments` and `hindsight` review a game,
and `puzzle_solving` solves and grades puzzles.
"""

from solitaire.solver.chance import win_chance
from solitaire.solver.difficulty import Difficulty, find_deal
from solitaire.solver.fair import play_fair
from solitaire.solver.hindsight import review
from solitaire.solver.hints.choosing import Hint, hint
from solitaire.solver.moments.wins import Review
from solitaire.solver.plain import play_plain
from solitaire.solver.puzzle_solving.grading import Grade, Puzzle, find_puzzle, grade_puzzle
from solitaire.solver.puzzle_solving.hints import puzzle_hint
from solitaire.solver.puzzle_solving.solving import last_winnable, losing_action, solve_puzzle
from solitaire.solver.search.beam import solve
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.solution import Solution, Verdict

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
    "win_chance",
]
