"""What a player did on each day of a month."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from bot.clock import DAY, month_before
from bot.features.stats import queries
from bot.games.services import Services
from bot.games.view import stars
from bot.kinds import Kind
from bot.store import days


@dataclass(frozen=True)
class MonthPlayed:
    """One player's results in a month, as the boards show them. It has none of any day's cards."""

    days: list[date]
    today: date
    with_puzzle: set[date]
    """The days whose puzzle gold takes: those solved, to come, or dealt while the bot served."""
    stars: dict[date, int]
    """Each day whose puzzle was tried on the day, with 0 if it wasn't solved."""
    solved_late: set[date]
    cards_up: dict[date, int]
    """How far each day's game got, if the player made a move in it."""
    missed: list[date]
    """The closed days whose puzzle is still unsolved, the newest first."""
    earlier: date | None
    later: date | None
    """This and `earlier` are the first days of the neighbouring months, if those can be shown."""


async def month_played(services: Services, player_id: int, day: date) -> MonthPlayed:
    """Return the month of a day, or the nearest one from the bot's first month to the present."""
    calendar = services.calendar
    today, closed = calendar.today(), calendar.last_closed_day()
    async with services.database.reading() as db:
        began = [await days.first_dealt(db, kind) for kind in (Kind.DAILY, Kind.PUZZLE)]
        earliest = min([today, *filter(None, began)])
        first = max(earliest, min(day, today)).replace(day=1)
        month = [first + number * DAY for number in range(monthrange(first.year, first.month)[1])]
        last = month[-1]
        served = await days.served(db, since=first)
        dealt = [it for it in await days.dealt(db, Kind.PUZZLE, first, last) if it in served]
        next_day = today + DAY if await days.is_lost(db, today) else today
        tried = await queries.puzzles_tried(db, player_id, first, last)
        late = await queries.solved_late(db, player_id, first, last)
        cards_up = await queries.cards_up_by_day(db, player_id, first, last)
    earned = {game.day: stars(game) for game in tried}
    solved = late | {day for day, its_stars in earned.items() if its_stars}
    return MonthPlayed(
        days=month,
        today=today,
        with_puzzle={*dealt, *solved, *(it for it in month if it >= next_day)},
        stars=earned,
        solved_late={it for it in late if not earned.get(it)},
        cards_up=cards_up,
        missed=[it for it in dealt if it <= closed and it not in solved],
        earlier=month_before(first) if earliest < first else None,
        later=last + DAY if last < today else None,
    )
