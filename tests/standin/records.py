"""Looks into the bot's database from outside its process."""

from contextlib import aclosing, asynccontextmanager

from bot.clock import DAY, system_clock
from bot.kinds import Kind
from bot.store import days
from bot.store.database import Database
from bot.store.records.games import DaysGame
from bot.store.upgrade import upgrade
from solitaire.solver import Difficulty
from tests.support.challenges import fill_spares
from tests.support.puzzles import hard_puzzle
from tests.support.stored import stored_games
from tests.support.winning import WON_DEAL


def sqlite_url(folder):
    """Where a bot that was started in `folder` keeps its games, unless told otherwise."""
    return f"sqlite:///{folder / 'forty-thieves.db'}"


async def settle_dailies(url, today=None, *, spares=True):
    """Give the daily and the puzzle known winning lines, which also spares the bot its searches."""
    async with aclosing(Database(url)) as database:
        await upgrade(database)
        async with database.writing() as db:
            for ahead in range(3):
                day = (today or system_clock().date()) + DAY * ahead
                await days.settle_game(db, Kind.DAILY, day, DaysGame(WON_DEAL, Difficulty.EASY))
                await days.settle_game(db, Kind.PUZZLE, day, hard_puzzle().chosen)
        if spares:
            await fill_spares(database)


@asynccontextmanager
async def reading(url):
    async with aclosing(Database(url)) as database, database.reading() as db:
        yield db


async def games_of(url, player):
    async with reading(url) as db:
        return await stored_games(db, player.id, system_clock())


async def moves_of(url, player):
    """The moves of a player's only game, in their stored form."""
    (game,) = await games_of(url, player)
    return [str(move) for move in game.history.moves]
