"""Hints, and the reasons for them."""

from solitaire.solver.hints.choosing import Hint, hint, hint_play

__all__ = ["Hint", "hint", "hint_play"]
