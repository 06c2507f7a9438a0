"""Judges a game that has been played."""

from solitaire.solver.moments.assessment import Assessment, Moment, assess, decisions

__all__ = ["Assessment", "Moment", "assess", "decisions"]
