"""Turns a player's month into what the calendar shows, and says the same in words."""

from collections.abc import Callable, Iterator
from datetime import date

from bot.features.stats.months import MonthPlayed
from bot.languages import _, current, plural, say
from render import Day, DayPuzzle, Medal, Month, calendar_words
from solitaire.cards import ALL_CARDS
from solitaire.phrases import Phrase

DAYS_READ_OUT = 7
_PUZZLES_FOR = {Medal.BRONZE: 10, Medal.SILVER: 20}
"""Gold takes all the puzzles that the month has."""

_MEDALS = {
    None: Phrase("No medal yet."),
    Medal.BRONZE: Phrase("Bronze medal."),
    Medal.SILVER: Phrase("Silver medal."),
    Medal.GOLD: Phrase("Gold medal."),
}


def calendar_of(played: MonthPlayed, streak: int) -> Month:
    first, is_now = played.days[0], played.today in played.days
    solved = sum(map(bool, played.stars.values())) + len(played.solved_late)
    puzzles = len(played.with_puzzle)
    medal, following = medals(solved, puzzles)
    language = current()
    return Month(
        first.year,
        first.month,
        tuple(_day(played, day) for day in played.days),
        calendar_words(
            language, first, language.month_and_year(first), language.weekday_initials()
        ),
        today=played.today.day if is_now else None,
        streak=streak if is_now else 0,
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
    """Return the text form, which is also the alt text. It lists days, or aloud counts them."""
    title = current().month_and_year(date(month.year, month.month, 1))
    solved = plural(
        "{month}: {count} solved.", "{month}: {count} solved.", count=month.solved, month=title
    )
    heading = say(Phrase.sentences(solved, _MEDALS[month.medal], _next_medal(month)))
    # Many languages write a month's name in lower case.
    days = {str(number): day for number, day in enumerate(month.days, start=1)}
    rows = _rows(days, _counted if current().spoken else ", ".join)
    return "\n".join([heading[:1].upper() + heading[1:], *rows])


def week_in_words(month: Month, first: int) -> str:
    """Say what was played on a few days of a month, from the one with this number."""
    numbered = list(enumerate(month.days, start=1))[first - 1 : first - 1 + DAYS_READ_OUT]
    days = {say(date(month.year, month.month, number)): day for number, day in numbered}
    return "\n".join(_rows(days, ", ".join)) or _("Nothing was played on those days.")


def _counted(days: list[str]) -> str:
    return plural("{count} day", "{count} days", count=len(days)) if days else ""


def _next_medal(month: Month) -> str | None:
    match month.next_medal:
        case Medal.BRONZE:
            # Translators: {number} is how many of the month's puzzles must be solved.
            return _("Bronze takes {number}.", number=month.next_medal_at)
        case Medal.SILVER:
            return _("Silver takes {number}.", number=month.next_medal_at)
        case Medal.GOLD:
            return _("Gold takes all {number}.", number=month.next_medal_at)
    return None


def _rows(named: dict[str, Day], write: Callable[[list[str]], str]) -> Iterator[str]:
    """Give a sentence to each result that any of these days had. `write` lists or counts them."""

    def those(belongs: Callable[[Day], bool]) -> str:
        return write([name for name, day in named.items() if belongs(day)])

    if days := those(lambda day: day.stars == 3):
        # Translators: {days} lists days of the month, such as "2, 9, 10".
        yield _("Three stars: {days}.", days=days)
    if days := those(lambda day: day.stars == 2):
        yield _("Two stars: {days}.", days=days)
    if days := those(lambda day: day.stars == 1):
        yield _("One star: {days}.", days=days)
    if days := those(lambda day: day.puzzle is DayPuzzle.SOLVED_LATE):
        yield _("Solved late: {days}.", days=days)
    if days := those(lambda day: day.puzzle is DayPuzzle.TRIED):
        yield _("Tried: {days}.", days=days)
    if days := those(lambda day: day.cards_up == ALL_CARDS):
        yield _("Game won: {days}.", days=days)
    unwon = [
        # Translators: A day of the month, and how many cards reached the foundations in its game.
        _("{day} ({number} up)", day=name, number=day.cards_up)
        for name, day in named.items()
        if day.cards_up not in (None, ALL_CARDS)
    ]
    if unwon:
        yield _("Game played: {days}.", days=write(unwon))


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
