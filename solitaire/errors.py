"""The errors whose messages are shown to players."""

from solitaire.phrases import Phrase, Wording


class Refusal(Exception):
    """Something a player asked for can't be done. The message is plain text that says why.

    It is given a `Phrase`, or the text and values of one, so that it can always be translated.
    """

    def __init__(self, text: str = "", /, **values: object) -> None:
        if not isinstance(text, Phrase):  # With no values it has no places, whatever its braces.
            template = text if values else text.replace("{", "{{").replace("}", "}}")
            text = Phrase.of(Wording(template), values)
        self.phrase = text
        super().__init__(text)


class InvalidDeal(Refusal):
    """The text or number names no deal."""


class InvalidMove(Refusal):
    """The text can't be read as moves."""


class IllegalMove(Refusal):
    """The rules forbid the move in this position."""


class AmbiguousMove(Refusal):
    """The words fit several legal moves, and it matters which is played."""
