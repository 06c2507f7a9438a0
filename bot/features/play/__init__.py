"""Ranked and practice games, and all that is done at a table."""
