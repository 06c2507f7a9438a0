"""The refusal that asks a player to try again."""

from solitaire.errors import Refusal

RESTARTING = "I'm restarting, so that wasn't done. Please try again in a moment."


class Busy(Refusal):
    """A request can't be taken on just now, and the same one may work in a moment."""
