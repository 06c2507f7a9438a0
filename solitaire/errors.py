"""The errors whose messages are shown to players."""

from solitaire.phrases import Phrase, Wording


class Refusal(Exception):
    """Something a player asked for can't be done. The message is plain text that says why.

    It is given a `Phrase`, or the text and values of one, so that it can always be translated.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        self.phrase = text if isinstance(text, Phrase) else Phrase.of(Wording(text), values)
        super().__init__(self.phrase)


class InvalidDeal(Refusal):
    """The text or number names no deal."""


class InvalidMove(Refusal):
    """The text can't be read as moves."""


class IllegalMove(Refusal):
    """The rules forbid the move in this position."""


class AmbiguousMove(Refusal):
    """The words fit several legal moves, and it matters which is played."""
