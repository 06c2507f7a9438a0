"""The errors that more than one layer raises."""

from datetime import datetime

from solitaire.errors import Refusal
from solitaire.phrases import Phrase

RESTARTING = Phrase("I'm restarting, so that wasn't done. Please try again in a moment.")


class Busy(Refusal):
    """A request can't be taken on just now, and the same one may work in a moment."""


class NoGame(Refusal):
    """There is no game of this player's to act on."""


class NoAttempt(NoGame):
    """A player can't begin one of today's games, and must wait for tomorrow's."""


class NotYet(Exception):
    """A win or a day's `answer` is withheld, since others can still play its cards for a score."""

    def __init__(self, closes_at: datetime, *, answer: bool = False) -> None:
        self.closes_at, self.answer = closes_at, answer


class NotJoined(Exception):
    """The bot must be a member of the server, and `link` adds it."""

    def __init__(self, link: str) -> None:
        self.link = link


class SettingsError(Exception):
    """A setting is missing or wrong. The message names it, and never quotes a secret."""
