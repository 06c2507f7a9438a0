"""A solver that knows the stock, a fair player that doesn't, and what is built on the two."""

from solitaire.solver.budget import Budget
from solitaire.solver.difficulty import Difficulty, find_deal
from solitaire.solver.fair import play_fair
from solitaire.solver.hints import Hint, hint
from solitaire.solver.plain import play_plain
from solitaire.solver.reviews import Review, review
from solitaire.solver.solution import Solution, Verdict
from solitaire.solver.solving import solve

__all__ = [
    "Budget",
    "Difficulty",
    "Hint",
    "Review",
    "Solution",
    "Verdict",
    "find_deal",
    "hint",
    "play_fair",
    "play_plain",
    "review",
    "solve",
]
