"""Starts lessons."""

from bot.features.lessons import queries
from bot.games.new_games import start
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.kinds import Kind
from solitaire.lessons import LESSONS


async def lesson(services: Services, user: User, number: int) -> GameView:
    return await start(services, user, Kind.LESSON, number)


async def next_lesson(services: Services, user: User) -> GameView:
    """Start the first lesson that the player hasn't won, or begin again if they have won all."""
    async with services.database.reading() as db:
        passed = await queries.passed(db, user.id)
    number = min(set(range(1, len(LESSONS) + 1)) - passed, default=1)
    return await lesson(services, user, number)
