"""The answer to a closed day's puzzle, for any player."""

from datetime import date

from bot.errors import NoGame, NotYet
from bot.features.daily.dates import with_year
from bot.features.review import searches
from bot.features.review.replays import Line
from bot.features.review.service import GameReview, review_with_win
from bot.games.services import Services
from bot.games.users import User, load_player
from bot.games.view import GameRef, describe, opening_of
from bot.kinds import Kind
from bot.store import days, games
from bot.store.records.games import Game, Outcome
from solitaire.history import History

_ORDINALS = range(date(2000, 1, 1).toordinal(), date(3000, 1, 1).toordinal())
"""The days that a button may name. Near the ends of Python's calendar, dates would overflow."""


async def answer(services: Services, user: User, ordinal: int) -> GameReview | Line:
    """Return the win from where the player's own try went wrong, or else the whole solution."""
    whole = await solution(services, user, ordinal)
    async with services.database.reading() as db:
        tried = await games.attempt(db, user.id, whole.replay.table.day, Kind.PUZZLE)
    if tried and (tried.history.acted or tried.last_try) and tried.outcome is not Outcome.WON:
        found = await review_with_win(services, user, GameRef(tried.id, tried.revision))
        if found.fatal:
            return found
    return whole


async def solution(services: Services, user: User, ordinal: int) -> Line:
    """Solve the puzzle once for everyone, on a game that is never stored."""
    if ordinal not in _ORDINALS:
        raise NoGame("I don't know that day. You can play today's here.")
    day, now = date.fromordinal(ordinal), services.calendar.now()
    if now < (closes_at := services.calendar.closes_at(day)):
        raise NotYet(closes_at, answer=True)
    async with services.database.reading() as db:
        cards = await days.game_of(db, Kind.PUZZLE, day)
    if cards is None:
        raise NoGame("There was no puzzle on {day}. You can play today's here.", day=with_year(day))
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
        closes_at=closes_at,
        par=cards.par,
    )
    found = await searches.last_win(services, game, user.id)
    player = await load_player(services, user)
    return Line.of(describe(game, player.preferences, now), opening_of(game), (), found.line)
