"""Opens the cards of a closed day as practice."""

from datetime import date, timedelta
from itertools import islice
from math import ceil

from bot.clock import DAY
from bot.features.daily.dates import YESTERDAY, begins, readings, with_year
from bot.features.daily.service import unfinished_yesterday
from bot.games.loading import with_player
from bot.games.new_games import start
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.kinds import Kind
from bot.store import days, games
from solitaire.errors import Refusal
from solitaire.phrases import Phrase


async def days_meant(services: Services, kind: Kind, typed: str) -> list[date]:
    """Return the one or two days that a typed date could mean.

    A day that had no game, or is yet to come, is returned only if there is no other reading.
    """
    today = services.calendar.today()
    if not (possible := readings(typed, today)):
        raise Refusal(
            "I can't find that day. Type “{yesterday}”, or a date such as “{day}”.",
            yesterday=YESTERDAY,
            day=today - 2 * DAY,
        )
    async with services.database.reading() as db:
        dealt = [day for day in possible if day <= today and await days.game_of(db, kind, day)]
    return dealt or possible[:1]


async def suggested_days(services: Services, kind: Kind, typed: str, limit: int) -> list[date]:
    """Return closed days that fit what has been typed so far, the likeliest first."""
    today = services.calendar.today()
    async with services.database.reading() as db:
        closed = await days.dealt(db, kind, date.min, services.calendar.last_closed_day())
    exact = [day for day in readings(typed, today) if day in closed]
    begun = (day for day in closed if day not in exact and begins(typed, day, today))
    return [*exact, *islice(begun, limit - len(exact))]


async def open_day(services: Services, user: User, kind: Kind, day: date) -> GameView:
    """Resume the player's unfinished game on an earlier day's cards, or else start practice."""
    practice = kind.rules.practice
    if (own := await unfinished_yesterday(services, user, kind)) and own.day == day:
        return own
    _require_closed(services, day)
    async with services.database.reading() as db:
        cards = await days.game_of(db, kind, day)
        first = await days.first_dealt(db, kind)
        earlier = await games.late_games(db, user.id, day, practice)
    if cards is None:
        if first is None or day < first:
            raise Refusal("{day} is from before I began to deal this game.", day=with_year(day))
        raise Refusal("I wasn't running on {day}, so that day has no cards.", day=with_year(day))
    if unfinished := next((game for game in earlier if game.outcome is None), None):
        return (await with_player(services, user, unfinished)).table()
    return await start(
        services,
        user,
        practice,
        cards.number,
        difficulty=cards.difficulty,
        par=cards.par,
        late_for=day,
    )


def _require_closed(services: Services, day: date) -> None:
    if day > services.calendar.today():
        raise Refusal("{day} is yet to come. Choose a day that is over.", day=with_year(day))
    if day > services.calendar.last_closed_day():
        left = services.calendar.closes_at(day) - services.calendar.now()
        raise Refusal(
            Phrase.plural(
                "{day} is still open for those who began it. Try again in {count} minute.",
                "{day} is still open for those who began it. Try again in {count} minutes.",
                count=ceil(left / timedelta(minutes=1)),
                day=with_year(day),
            )
        )
