"""Challenges, in which several players get the same secret deal or puzzle.

A challenge's *card* is its public message, with `Accept` and the standings.
"""
