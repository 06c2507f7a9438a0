"""All that differs between kinds of game. Other code asks for the rules, never for the kind."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, StrEnum, auto

from solitaire.deals import deal
from solitaire.position import Position


class Kind(StrEnum):
    RANKED = "ranked"
    DAILY = "daily"
    PRACTICE = "practice"

    @property
    def rules(self) -> Rules:
        """There is no default, which could reveal a new kind's deal or give it points."""
        return RULES[self]


class Secrecy(Enum):
    """How long a game's number is kept from its player."""

    NONE = auto()
    UNTIL_OVER = auto()
    UNTIL_CLOSED = auto()


class Closing(Enum):
    """When an unfinished game ends as it stands."""

    NEVER = auto()
    AFTER_ITS_DAY = auto()
    WITH_ITS_CHALLENGE = auto()


class Scoring(Flag):
    """Which boards a game counts on."""

    NONE = 0
    POINTS = auto()
    """And wins."""
    DAILY = auto()
    FORM = auto()
    STARS = auto()


@dataclass(frozen=True, kw_only=True)
class Rules:
    title: str
    opening: Callable[[int], Position]
    """From a game's number."""
    secrecy: Secrecy
    closing: Closing
    scoring: Scoring
    undo: bool
    hints: bool
    puzzle: bool
    """Whether there is no stock, and `Start over` begins another try."""
    practice: Kind
    """What a practice copy of it is."""
    giving_up: str
    """What a player should know before they give up."""


RULES = {
    Kind.RANKED: Rules(
        title="Ranked",
        opening=deal,
        secrecy=Secrecy.UNTIL_OVER,
        closing=Closing.NEVER,
        scoring=Scoring.POINTS | Scoring.FORM,
        undo=False,
        hints=False,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up="You keep your points.",
    ),
    Kind.DAILY: Rules(
        title="Daily",
        opening=deal,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.AFTER_ITS_DAY,
        scoring=Scoring.POINTS | Scoring.DAILY,
        undo=False,
        hints=False,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up="You keep your points, but there is no second attempt.",
    ),
    Kind.PRACTICE: Rules(
        title="Practice",
        opening=deal,
        secrecy=Secrecy.NONE,
        closing=Closing.NEVER,
        scoring=Scoring.NONE,
        undo=True,
        hints=True,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up="You can review it afterwards.",
    ),
}


def kinds_scoring(scoring: Scoring) -> list[Kind]:
    return [kind for kind in Kind if scoring in kind.rules.scoring]
