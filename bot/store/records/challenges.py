"""A challenge, and how each player did in it."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.kinds import Kind
from solitaire.solver import Difficulty


class Terms(NamedTuple):
    """The options that a challenge is made with, which its rematch keeps."""

    kind: Kind
    difficulty: Difficulty
    minutes: int
    """How long it stays open."""


class Ending(StrEnum):
    """Why a challenge ended early."""

    CANCELLED = "cancelled"
    DECLINED = "declined"
    NOTICE = "notice"
    """A player tapped `End now`."""
    VOID = "void"
    """It was open in a backup that was restored. It has no winner, and counts for nothing."""


CALLED_OFF = (Ending.CANCELLED, Ending.DECLINED)


@dataclass(frozen=True)
class Challenge:
    id: str
    kind: Kind
    difficulty: Difficulty
    minutes: int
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
    """The number of its deal or puzzle. It gets one when the first player accepts."""
    par: int | None = None
    message_id: int | None = None
    """Its card, if the bot may edit that unasked."""
    posting_since: datetime | None = None
    """When the bot began to post the card. It is None once the card is known to be in the chat."""
    ending: Ending | None = None
    to_announce: bool = True
    """Whether the bot has yet to name the winner. It does so only when time runs out."""
    reply_id: int | None = None
    """The id of the reply that named the winner."""
    language: str = "en"
    """The code of the language in which its card was posted."""

    @property
    def terms(self) -> Terms:
        return Terms(self.kind, self.difficulty, self.minutes)

    @property
    def abandoned(self) -> bool:
        """Whether one of its two players has deleted their data."""
        return self.named and None in (self.maker_id, self.rival_id)

    @property
    def parties(self) -> list[int]:
        return [it for it in (self.maker_id, self.rival_id) if it is not None]


class Result(NamedTuple):
    """What games are ranked by: the most score, then the fewest tries, then the fewest moves."""

    score: int = 0
    """The cards up in a deal, or 1 for a solved puzzle. With no score, the rest is 0 too."""
    tries: int = 0
    moves: int = 0


class Verdict(StrEnum):
    """How a challenge ended for one player. Equal results tie, even if neither scored."""

    WON = "won"
    LOST = "lost"
    TIED = "tied"


class Person(NamedTuple):
    id: int
    name: str | None
    """None for a rival who has never played."""


class Standing(NamedTuple):
    player: Person
    place: int | None
    """None while they are playing. Equal results share one."""
    verdict: Verdict | None
    """None unless the challenge has closed, counts, and had two players or more."""
    result: Result


class Record(NamedTuple):
    """How a player's challenges have ended."""

    wins: int
    losses: int
    ties: int


class Wins(NamedTuple):
    """How many rounds of a series one player has won."""

    name: str
    wins: int
