"""A challenge, and how each player did in it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from bot.kinds import Kind


@dataclass(frozen=True)
class Challenge:
    id: str
    kind: Kind
    maker_id: int | None
    """None once they have deleted their data, as is `rival_id`."""
    rival_id: int | None
    named: bool
    """Whether it is for the maker and the rival alone."""
    closes_at: datetime
    server_id: int | None
    channel_id: int | None
    rematch_of: str | None = None
    number: int | None = field(default=None, repr=False)
    """Of its deal or puzzle, which is chosen when the first player accepts."""
    par: int | None = None
    message_id: int | None = None
    """Its card, if the bot may edit that unasked."""
    redraw_at: datetime | None = None
    """When the bot should next edit the card."""
    refusals: int = 0
    """How many of those edits in a row Discord has refused."""
    posting_since: datetime | None = None
    """When the bot began to post the card. It is None once the card is known to be in the chat."""

    @property
    def parties(self) -> list[int]:
        return [it for it in (self.maker_id, self.rival_id) if it is not None]

    def admits(self, player_id: int) -> bool:
        return not self.named or player_id in self.parties


@dataclass(frozen=True)
class Spare:
    """A graded deal or puzzle that nobody has seen."""

    number: int = field(repr=False)
    par: int | None = None


class Result(NamedTuple):
    """What games in a challenge are ranked by. With no score, the rest is 0 too."""

    score: int = 0
    """The cards up in a deal, or 1 for a solved puzzle."""
    tries: int = 0
    moves: int = 0

    @property
    def rank(self) -> tuple[int, int, int]:
        """The less, the better."""
        return -self.score, self.tries, self.moves


class Entrant(NamedTuple):
    player_id: int
    name: str
    finished: bool
    result: Result
