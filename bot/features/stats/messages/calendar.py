"""Turns a player's month into what the calendar shows, and says the same in words."""

from collections.abc import Callable
from datetime import date

from bot.features.stats.service.months import MonthPlayed
from render import CalendarWords, Day, DayPuzzle, Medal, Month
from solitaire.cards import ALL_CARDS

_PUZZLES_FOR = {Medal.BRONZE: 10, Medal.SILVER: 20}
"""Gold takes all the puzzles that the month has."""

_MEDALS = {
    None: "No medal yet.",
    Medal.BRONZE: "Bronze medal.",
    Medal.SILVER: "Silver medal.",
    Medal.GOLD: "Gold medal.",
}
_NEXT_MEDALS = {
    Medal.BRONZE: "Bronze takes {puzzles}.",
    Medal.SILVER: "Silver takes {puzzles}.",
    Medal.GOLD: "Gold takes all {puzzles}.",
}
_ROWS: dict[str, Callable[[Day], bool]] = {
    "Three stars: {days}.": lambda day: day.stars == 3,
    "Two stars: {days}.": lambda day: day.stars == 2,
    "One star: {days}.": lambda day: day.stars == 1,
    "Solved late: {days}.": lambda day: day.puzzle is DayPuzzle.SOLVED_LATE,
    "Tried: {days}.": lambda day: day.puzzle is DayPuzzle.TRIED,
    "Game won: {days}.": lambda day: day.cards_up == ALL_CARDS,
}


def calendar_of(played: MonthPlayed, streak: int) -> Month:
    first, current = played.days[0], played.today in played.days
    solved = sum(map(bool, played.stars.values())) + len(played.solved_late)
    puzzles = len(played.with_puzzle)
    medal, following = medals(solved, puzzles)
    return Month(
        first.year,
        first.month,
        tuple(_day(played, day) for day in played.days),
        CalendarWords(f"{first:%B %Y}"),
        today=played.today.day if current else None,
        streak=streak if current else 0,
        medal=medal,
        next_medal=following,
        next_medal_at=_PUZZLES_FOR.get(following, puzzles) if following else None,
    )


def medals(solved: int, puzzles: int) -> tuple[Medal | None, Medal | None]:
    """Return the medal that is earned in a month of so many puzzles, and the next to earn."""
    if not puzzles:
        return None, None
    goals = {medal: goal for medal, goal in _PUZZLES_FOR.items() if goal < puzzles}
    goals[Medal.GOLD] = puzzles
    earned = [medal for medal, goal in goals.items() if solved >= goal]
    following = (medal for medal in goals if medal not in earned)
    return earned[-1] if earned else None, next(following, None)


def calendar_in_words(month: Month) -> str:
    """Return the text form, which is also the picture's alt text. Its numbers are days."""
    heading = [f"{month.words.title}: {month.solved} solved.", _MEDALS[month.medal]]
    if month.next_medal:
        heading.append(_NEXT_MEDALS[month.next_medal].format(puzzles=month.next_medal_at))
    lines, numbered = [" ".join(heading)], list(enumerate(month.days, start=1))
    for row, belongs in _ROWS.items():
        if days := [str(number) for number, day in numbered if belongs(day)]:
            lines.append(row.format(days=", ".join(days)))
    unwon = [
        f"{number} ({day.cards_up} up)"
        for number, day in numbered
        if day.cards_up not in (None, ALL_CARDS)
    ]
    if unwon:
        lines.append(f"Game played: {', '.join(unwon)}.")
    return "\n".join(lines)


def _day(played: MonthPlayed, day: date) -> Day:
    if played.stars.get(day):
        puzzle = DayPuzzle.SOLVED
    elif day in played.solved_late:
        puzzle = DayPuzzle.SOLVED_LATE
    elif day in played.stars:
        puzzle = DayPuzzle.TRIED
    elif day in played.with_puzzle and day <= played.today:
        puzzle = DayPuzzle.UNPLAYED
    else:
        puzzle = DayPuzzle.UNAVAILABLE
    return Day(puzzle, played.stars.get(day, 0), played.cards_up.get(day))
