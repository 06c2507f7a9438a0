"""Solves, grades and hints at puzzles."""

from solitaire.solver.puzzle_solving.solving import puzzle_verdict, solve_puzzle

__all__ = ["puzzle_verdict", "solve_puzzle"]
