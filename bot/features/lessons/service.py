"""Chooses and starts a lesson."""

from bot.games.new_games import start
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.kinds import Kind
from bot.store import games
from solitaire.lessons import LESSONS


async def lesson(services: Services, user: User, number: int | None = None) -> GameView:
    """Start a lesson: by default the first that the player hasn't won, or else lesson 1."""
    if number is None:
        async with services.database.reading() as db:
            won = await games.numbers(db, user.id, Kind.LESSON, won=True)
        number = min(set(range(1, len(LESSONS) + 1)) - won, default=1)
    return await start(services, user, Kind.LESSON, number)
