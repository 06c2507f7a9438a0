"""Judges a game that has been played."""

from solitaire.solver.moments.assessment import Assessment, Cause, Moment, assess, decisions

__all__ = ["Assessment", "Cause", "Moment", "assess", "decisions"]
