"""Starts lessons."""

from bot.games.new_games import start
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.kinds import Kind


async def lesson(services: Services, user: User, number: int) -> GameView:
    return await start(services, user, Kind.LESSON, number)
