"""The errors whose messages are shown to players."""


class Refusal(Exception):
    """Something a player asked for can't be done. The message is plain text that says why."""


class InvalidDeal(Refusal):
    """The text or number names no deal."""


class InvalidMove(Refusal):
    """The text can't be read as moves."""


class IllegalMove(Refusal):
    """The rules forbid the move in this position."""


class AmbiguousMove(Refusal):
    """The words fit several legal moves, and it matters which is played."""
