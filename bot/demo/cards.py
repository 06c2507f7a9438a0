"""The first cards for a challenge, so that a new demo can play one as soon as its page opens."""

import asyncio
import secrets

from bot.features.challenges.queries import spares
from bot.kinds import Kind
from bot.store.database import Database
from bot.store.records.challenges import Spare
from solitaire.deals import LAST_DEAL
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.puzzle_solving.grading import find_puzzle


async def find_first_spares(database: Database) -> None:
    """Find an easy puzzle and an easy deal, if there is none. The bot finds the rest, in time."""
    async with database.reading() as db:
        kept = await spares.count(db)
    for kind, search in ((Kind.CHALLENGE_PUZZLE, _easy_puzzle), (Kind.CHALLENGE, _easy_deal)):
        if not kept[kind, Difficulty.EASY]:
            spare = await asyncio.to_thread(search)
            async with database.writing() as db:
                await spares.add(db, kind, Difficulty.EASY, spare)


def _easy_puzzle() -> Spare:
    while True:
        if puzzle := find_puzzle([secrets.randbelow(LAST_DEAL) + 1], Difficulty.EASY):
            return Spare(puzzle.number, puzzle.par)


def _easy_deal() -> Spare:
    while True:
        if number := find_deal([secrets.randbelow(LAST_DEAL) + 1], Difficulty.EASY):
            return Spare(number)
