"""Everything that the calendar shows: one player's month."""

from calendar import MONDAY, monthrange
from dataclasses import dataclass
from enum import StrEnum

from solitaire.cards import ALL_CARDS
from solitaire.phrases import Phrase

MOST_STARS = 3


class DayPuzzle(StrEnum):
    """What became of a day's puzzle."""

    UNAVAILABLE = "unavailable"
    """The day is yet to come, or is from before the bot ran."""
    UNPLAYED = "unplayed"
    """It was missed, or it is today's and has not been tried yet."""
    TRIED = "tried"
    SOLVED = "solved"
    SOLVED_LATE = "solved-late"
    """It was solved after its day, which counts for the medal and earns no star."""


class Medal(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"


@dataclass(frozen=True)
class Day:
    puzzle: DayPuzzle = DayPuzzle.UNAVAILABLE
    stars: int = 0
    cards_up: int | None = None
    """How far the day's game got, if it was played. All 104 is a win."""

    def __post_init__(self) -> None:
        most = MOST_STARS if self.puzzle == DayPuzzle.SOLVED else 0
        if not 0 <= self.stars <= most:
            raise ValueError(f"A puzzle that is {self.puzzle} can't have {self.stars} stars.")
        if not 0 <= (self.cards_up or 0) <= ALL_CARDS:
            raise ValueError(f"A game has 0 to {ALL_CARDS} cards up, not {self.cards_up}.")


@dataclass(frozen=True)
class CalendarWords:
    """Every word in the picture."""

    title: str
    """The month and its year, such as "March 2026"."""
    weekdays: tuple[str, ...] = ("M", "T", "W", "T", "F", "S", "S")
    """Monday comes first here, whichever day starts the week."""
    streak: str = Phrase.in_context("calendar picture", "Streak")
    stars: str = Phrase.in_context("calendar picture", "Stars")
    solved: str = Phrase.in_context("calendar picture", "Days solved")
    late: str = Phrase.in_context("calendar picture", "Solved late")
    game: str = Phrase.in_context("calendar picture", "Day's game")
    won: str = Phrase.in_context("calendar picture", "Won")


@dataclass(frozen=True)
class Month:
    """A calendar to draw."""

    year: int
    month: int
    days: tuple[Day, ...]
    """There is one for each day of the month, in order."""
    words: CalendarWords
    today: int | None = None
    """Today's day of the month, if today is in this month."""
    streak: int = 0
    """A streak of 0 is not shown."""
    medal: Medal | None = None
    next_medal: Medal | None = None
    """It may skip one, in a month of so few puzzles that all of them earn gold."""
    next_medal_at: int | None = None
    """How many solved puzzles earn the next medal, if there is one to earn."""
    first_weekday: int = MONDAY

    def __post_init__(self) -> None:
        _, length = monthrange(self.year, self.month)
        if len(self.days) != length:
            raise ValueError(
                f"{self.year}-{self.month:02} has {length} days, not {len(self.days)}."
            )

    @property
    def solved(self) -> int:
        return sum(day.puzzle in (DayPuzzle.SOLVED, DayPuzzle.SOLVED_LATE) for day in self.days)

    @property
    def stars(self) -> int:
        return sum(day.stars for day in self.days)
