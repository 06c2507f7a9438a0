"""The errors whose messages are shown to players."""


class Refusal(Exception):
    """Something a player asked for can't be done. The message is plain text that says why."""

    @property
    def phrase(self) -> str:
        """The message as it was given. Unlike `str(error)`, a `Phrase` can still be translated."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class InvalidDeal(Refusal):
    """The text or number names no deal."""


class InvalidMove(Refusal):
    """The text can't be read as moves."""


class IllegalMove(Refusal):
    """The rules forbid the move in this position."""


class AmbiguousMove(Refusal):
    """The words fit several legal moves, and it matters which is played."""
