"""All that differs between kinds of game. Other code asks for the rules, never for the kind."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, StrEnum, auto

from solitaire.deals import deal
from solitaire.layout import Layout
from solitaire.lessons import lesson, mistake
from solitaire.position import Position
from solitaire.puzzles import puzzle


class Kind(StrEnum):
    RANKED = "ranked"
    DAILY = "daily"
    PRACTICE = "practice"
    PUZZLE = "puzzle"
    """Today's."""
    PRACTICE_PUZZLE = "practice-puzzle"
    LESSON = "lesson"
    CHALLENGE = "challenge"
    CHALLENGE_PUZZLE = "challenge-puzzle"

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
    noun: str
    """What its number is the number of."""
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
    mistake: Callable[[int, Layout], str | None] | None = None
    """Only a lesson has it. It says why a move is wrong, and then the move isn't made."""


RULES = {
    Kind.RANKED: Rules(
        title="Ranked",
        noun="Deal",
        opening=deal,
        secrecy=Secrecy.UNTIL_OVER,
        closing=Closing.NEVER,
        scoring=Scoring.POINTS | Scoring.FORM,
        undo=False,
        hints=False,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up="You keep the points that you have earned.",
    ),
    Kind.DAILY: Rules(
        title="Daily",
        noun="Deal",
        opening=deal,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.AFTER_ITS_DAY,
        scoring=Scoring.POINTS | Scoring.DAILY,
        undo=False,
        hints=False,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up="You keep what you have earned, but there is no second attempt.",
    ),
    Kind.PRACTICE: Rules(
        title="Practice",
        noun="Deal",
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
    Kind.PUZZLE: Rules(
        title="Puzzle",
        noun="Puzzle",
        opening=puzzle,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.AFTER_ITS_DAY,
        scoring=Scoring.STARS,
        undo=False,
        hints=False,
        puzzle=True,
        practice=Kind.PRACTICE_PUZZLE,
        giving_up="That ends today's tries, with no star. Start over keeps you in it.",
    ),
    Kind.PRACTICE_PUZZLE: Rules(
        title="Practice puzzle",
        noun="Puzzle",
        opening=puzzle,
        secrecy=Secrecy.NONE,
        closing=Closing.NEVER,
        scoring=Scoring.NONE,
        undo=True,
        hints=True,
        puzzle=True,
        practice=Kind.PRACTICE_PUZZLE,
        giving_up="Its review then shows a solution.",
    ),
    Kind.LESSON: Rules(
        title="Lesson",
        noun="Lesson",
        opening=lesson,
        secrecy=Secrecy.NONE,
        closing=Closing.NEVER,
        scoring=Scoring.NONE,
        undo=True,
        hints=True,
        puzzle=True,
        practice=Kind.LESSON,
        giving_up="You can go on to the next lesson.",
        mistake=mistake,
    ),
    Kind.CHALLENGE: Rules(
        title="Challenge",
        noun="Deal",
        opening=deal,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.WITH_ITS_CHALLENGE,
        scoring=Scoring.NONE,
        undo=False,
        hints=False,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up="Your cards up stand, and there is no second attempt.",
    ),
    Kind.CHALLENGE_PUZZLE: Rules(
        title="Puzzle challenge",
        noun="Puzzle",
        opening=puzzle,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.WITH_ITS_CHALLENGE,
        scoring=Scoring.NONE,
        undo=False,
        hints=False,
        puzzle=True,
        practice=Kind.PRACTICE_PUZZLE,
        giving_up="That ends your tries. Start over keeps you in it.",
    ),
}


def kinds_scoring(scoring: Scoring) -> list[Kind]:
    return [kind for kind in Kind if scoring in kind.rules.scoring]
