"""Refusals after which the best next step is a game of one's own."""

from solitaire.errors import Refusal


class NoGame(Refusal):
    """There is no game of this player's to act on."""
