"""The answer to a closed day's puzzle, and practice on a closed day's cards, for any player."""

from datetime import date
from typing import NamedTuple

from bot.errors import NoGame, NotYet
from bot.features.daily.catching_up import open_day
from bot.features.daily.dates import with_year
from bot.features.review import searches
from bot.features.review.replays import Line
from bot.features.review.service import GameReview, review_with_win
from bot.games.services import Services
from bot.games.users import User, load_player
from bot.games.view import GameView, describe, opening_of
from bot.kinds import Closing, Kind
from bot.store import days, games
from bot.store.records.games import DaysGame, Game, Outcome
from solitaire.history import History
from solitaire.phrases import Phrase

_ORDINALS = range(date(2000, 1, 1).toordinal(), date(3000, 1, 1).toordinal())
"""The days that a button may name. Near the ends of Python's calendar, dates would overflow."""


class _ClosedDay(NamedTuple):
    day: date
    cards: DaysGame


async def answer(services: Services, user: User, ordinal: int) -> GameReview | Line:
    """Return the win from where the player's own try went wrong, or else the whole solution."""
    closed = await _closed_day(services, Kind.PUZZLE, ordinal, answer=True)
    async with services.database.reading() as db:
        tried = await games.attempt(db, user.id, closed.day, Kind.PUZZLE)
    if tried and (tried.history.acted or tried.last_try) and tried.outcome is not Outcome.WON:
        found = await review_with_win(services, user, tried.id)
        if found.fatal:
            return found
    return await _solution(services, user, closed)


async def solution(services: Services, user: User, ordinal: int) -> Line:
    closed = await _closed_day(services, Kind.PUZZLE, ordinal, answer=True)
    return await _solution(services, user, closed)


async def practise(services: Services, user: User, kind: Kind, ordinal: int) -> GameView:
    """Open a closed day's puzzle or game as practice."""
    closed = await _closed_day(services, kind, ordinal)
    return await open_day(services, user, kind, closed.day)


async def _closed_day(
    services: Services, kind: Kind, ordinal: int, *, answer: bool = False
) -> _ClosedDay:
    if ordinal not in _ORDINALS:
        raise NoGame(Phrase("I don't know that day. You can play today's here."))
    calendar, day = services.calendar, date.fromordinal(ordinal)
    if calendar.now() < calendar.closes_at(day):
        raise NotYet(calendar.closes_at(day), answer=answer)
    cards = None
    if kind.rules.closing is Closing.AFTER_ITS_DAY:
        async with services.database.reading() as db:
            cards = await days.game_of(db, kind, day)
    if cards:
        return _ClosedDay(day, cards)
    named = with_year(day)
    if kind.rules.puzzle:
        raise NoGame(Phrase("There was no puzzle on {day}. You can play today's here.", day=named))
    raise NoGame(Phrase("There was no deal on {day}. You can play today's here.", day=named))


async def _solution(services: Services, user: User, closed: _ClosedDay) -> Line:
    """Solve the puzzle once for everyone, on a game that is never stored."""
    (day, cards), now = closed, services.calendar.now()
    game = Game(
        id=f"answer {day}",
        player_id=user.id,
        kind=Kind.PUZZLE,
        deal=cards.number,
        history=History(),
        cards_up=0,
        day=day,
        started_at=now,
        touched_at=now,
        closes_at=services.calendar.closes_at(day),
        par=cards.par,
    )
    found = await searches.last_win(services, game, user.id)
    player = await load_player(services, user)
    return Line.of(describe(game, player.preferences, now), opening_of(game), (), found.line)
