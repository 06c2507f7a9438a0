"""The rules of each kind of game: what is secret, what it scores, and what a player may do.

Shared code asks the rules, and never compares kinds. Puzzles and whole games also look different,
so code that writes or draws one may ask `Rules.puzzle` which it has.
"""

from __future__ import annotations

from calendar import FRIDAY, MONDAY
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, Flag, StrEnum, auto

from solitaire.deals import deal
from solitaire.layout import Layout
from solitaire.lessons import lesson
from solitaire.moves import Move
from solitaire.phrases import Phrase
from solitaire.position import Position
from solitaire.puzzles import counted_moves, puzzle
from solitaire.solver import Difficulty, Hint, Verdict
from solitaire.solver.hints import hint_play
from solitaire.solver.puzzle_solving.hints import puzzle_hint
from solitaire.steps import PlayStep


class Kind(StrEnum):
    RANKED = "ranked"
    DAILY = "daily"
    """Today's game."""
    PRACTICE = "practice"
    PUZZLE = "puzzle"
    """Today's puzzle."""
    PRACTICE_PUZZLE = "practice-puzzle"
    LESSON = "lesson"
    CHALLENGE = "challenge"
    CHALLENGE_PUZZLE = "challenge-puzzle"
    SHARED = "shared"
    SHARED_PUZZLE = "shared-puzzle"

    @property
    def rules(self) -> Rules:
        """This kind's rules. A default could reveal a new kind's deal or give it points."""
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
    """The board of points, and that of wins."""
    DAILY = auto()
    FORM = auto()
    """Only if its deal is random, since a graded one would flatter its player."""
    STARS = auto()


@dataclass(frozen=True, kw_only=True)
class Rules:
    title: Phrase
    opening: Callable[[int], Position]
    """Deals the opening position from a game's number."""
    secrecy: Secrecy
    closing: Closing
    scoring: Scoring
    undo: bool
    hints_from_try: int | None
    """The first try at which `Hint` is offered. A whole game has only one try."""
    puzzle: bool
    """Whether the game is an ending with no stock, rather than a whole deal."""
    practice: Kind
    """The kind of a practice copy of it."""
    giving_up: Phrase
    """What a player should know before they give up."""
    lesson: bool = False
    """Whether it teaches: it says what to do, and refuses a move that would lose it."""
    shared: bool = False
    """Whether anyone who sees its table may play."""

    @property
    def tries(self) -> bool:
        """Whether a dead end finishes only a try, and `Start over` begins another."""
        return self.puzzle

    @property
    def find_hint(self) -> Callable[[Layout, Sequence[PlayStep]], Hint | Verdict | None]:
        """The search for a hint. Nothing is hidden in a puzzle, so its search gives a verdict."""
        return puzzle_hint if self.puzzle else hint_play

    def count_moves(self, number: int, moves: Sequence[Move]) -> int:
        """Count moves as the player sees them counted. In a puzzle, safe cards are free."""
        return counted_moves(self.opening(number), moves) if self.puzzle else len(moves)


RULES = {
    Kind.RANKED: Rules(
        title=Phrase.in_context("kind of game", "Ranked"),
        opening=deal,
        secrecy=Secrecy.UNTIL_OVER,
        closing=Closing.NEVER,
        scoring=Scoring.POINTS | Scoring.FORM,
        undo=False,
        hints_from_try=None,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up=Phrase("You keep the points that you have earned."),
    ),
    Kind.DAILY: Rules(
        # Translators: The noun of "Today's game". A date follows, as in "Game 26 Mar".
        title=Phrase.in_context("kind of game", "Game"),
        opening=deal,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.AFTER_ITS_DAY,
        scoring=Scoring.POINTS | Scoring.DAILY,
        undo=False,
        hints_from_try=None,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up=Phrase("You keep what you have earned, but there is no second attempt."),
    ),
    Kind.PRACTICE: Rules(
        title=Phrase.in_context("kind of game", "Practice"),
        opening=deal,
        secrecy=Secrecy.NONE,
        closing=Closing.NEVER,
        scoring=Scoring.NONE,
        undo=True,
        hints_from_try=1,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up=Phrase("You can review it afterwards."),
    ),
    Kind.PUZZLE: Rules(
        title=Phrase.in_context("kind of game", "Puzzle"),
        opening=puzzle,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.AFTER_ITS_DAY,
        scoring=Scoring.STARS,
        undo=False,
        hints_from_try=3,
        puzzle=True,
        practice=Kind.PRACTICE_PUZZLE,
        giving_up=Phrase("That ends today's tries, with no star."),
    ),
    Kind.PRACTICE_PUZZLE: Rules(
        title=Phrase.in_context("kind of game", "Practice puzzle"),
        opening=puzzle,
        secrecy=Secrecy.NONE,
        closing=Closing.NEVER,
        scoring=Scoring.NONE,
        undo=True,
        hints_from_try=1,
        puzzle=True,
        practice=Kind.PRACTICE_PUZZLE,
        giving_up=Phrase("Its review then shows a solution."),
    ),
    Kind.LESSON: Rules(
        title=Phrase.in_context("kind of game", "Lesson"),
        opening=lesson,
        secrecy=Secrecy.NONE,
        closing=Closing.NEVER,
        scoring=Scoring.NONE,
        undo=True,
        hints_from_try=1,
        puzzle=True,
        practice=Kind.LESSON,
        giving_up=Phrase("You can try it again, or go on to the next."),
        lesson=True,
    ),
    Kind.CHALLENGE: Rules(
        title=Phrase.in_context("kind of game", "Challenge"),
        opening=deal,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.WITH_ITS_CHALLENGE,
        scoring=Scoring.NONE,
        undo=False,
        hints_from_try=None,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up=Phrase("Your cards up stand, and there is no second attempt."),
    ),
    Kind.CHALLENGE_PUZZLE: Rules(
        title=Phrase.in_context("kind of game", "Puzzle challenge"),
        opening=puzzle,
        secrecy=Secrecy.UNTIL_CLOSED,
        closing=Closing.WITH_ITS_CHALLENGE,
        scoring=Scoring.NONE,
        undo=False,
        hints_from_try=None,
        puzzle=True,
        practice=Kind.PRACTICE_PUZZLE,
        giving_up=Phrase("That ends your tries."),
    ),
    Kind.SHARED: Rules(
        title=Phrase.in_context("kind of game", "Shared game"),
        opening=deal,
        secrecy=Secrecy.NONE,
        closing=Closing.NEVER,
        scoring=Scoring.NONE,
        undo=True,
        hints_from_try=1,
        puzzle=False,
        practice=Kind.PRACTICE,
        giving_up=Phrase("That ends it for everyone."),
        shared=True,
    ),
    Kind.SHARED_PUZZLE: Rules(
        title=Phrase.in_context("kind of game", "Shared puzzle"),
        opening=puzzle,
        secrecy=Secrecy.NONE,
        closing=Closing.NEVER,
        scoring=Scoring.NONE,
        undo=True,
        hints_from_try=1,
        puzzle=True,
        practice=Kind.PRACTICE_PUZZLE,
        giving_up=Phrase("That ends it for everyone."),
        shared=True,
    ),
}


def kinds_scoring(scoring: Scoring) -> list[Kind]:
    return [kind for kind in Kind if scoring in kind.rules.scoring]


def difficulty_on(day: date) -> Difficulty:
    """Return the grade of a day's puzzle, which rises through the week."""
    if day.weekday() == MONDAY:
        return Difficulty.GENTLE
    return Difficulty.EASY if day.weekday() < FRIDAY else Difficulty.HARD
