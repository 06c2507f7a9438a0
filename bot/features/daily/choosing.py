"""Chooses each day's deal and puzzle from the daily seed. Once stored, neither ever changes."""

import asyncio
from calendar import TUESDAY
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.clock import DAY
from bot.games.new_games import DEAL_CANDIDATES, PUZZLE_CANDIDATES
from bot.games.secrets import secret_numbers
from bot.games.services import Services
from bot.kinds import Kind, difficulty_on
from bot.store import days
from bot.store.records.games import DaysGame
from solitaire.layout import Layout
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.puzzle_solving.grading import find_puzzle

DAYS_KINDS = (Kind.PUZZLE, Kind.DAILY)
"""The two games of each day. The puzzle is first, as it takes a tenth as long to find."""
_GENTLE_CANDIDATES = 20_000
"""About 1 deal in 1,700 is gentle."""


class Preview(NamedTuple):
    """What anyone may see of a day's puzzle."""

    layout: Layout
    par: int | None
    difficulty: Difficulty


async def prepare(services: Services) -> None:
    """Choose today's and tomorrow's games ahead of the first player."""
    today = services.calendar.today()
    await fix_closing(services, today)
    for day in (today, today + DAY):
        for kind in DAYS_KINDS:
            await game_of(services, kind, day)


async def game_of(services: Services, kind: Kind, day: date) -> DaysGame:
    """Return a day's deal or its puzzle. Only a bot that has just started must first find it."""
    while True:
        async with services.database.reading() as db:
            if stored := await days.game_of(db, kind, day):
                return stored
        only_waiting = (search := services.lock(game_of, kind, day)).locked()
        async with search:
            if not only_waiting:
                found = await (_find_puzzle if kind.rules.puzzle else _find_deal)(services, day)
                async with services.database.writing() as db:
                    await days.settle_game(db, kind, day, found)


async def preview(services: Services, day: date) -> Preview:
    chosen = await game_of(services, Kind.PUZZLE, day)
    return Preview(puzzle(chosen.number).layout, chosen.par, chosen.difficulty)


async def fix_closing(services: Services, day: date) -> None:
    """Store when a day closes, and the day before it, so that no change of zone can move them."""
    calendar = services.calendar
    for each in (day - DAY, day):
        if each not in calendar.closings:
            async with services.database.writing() as db:
                stored = await days.settle_closing(db, each, calendar.closes_at(each))
            calendar.closings[each] = stored


def deal_candidates(seed: str, day: date, count: int = DEAL_CANDIDATES) -> list[int]:
    return secret_numbers(seed, f"daily {day}", count)


async def _find_deal(services: Services, day: date) -> DaysGame:
    """Return the first of a day's candidates that is easy, or gentle early in the week."""
    gentle = {Difficulty.GENTLE: _GENTLE_CANDIDATES} if day.weekday() <= TUESDAY else {}
    for difficulty, count in (gentle | {Difficulty.EASY: DEAL_CANDIDATES}).items():
        numbers = await asyncio.to_thread(deal_candidates, services.daily_seed, day, count)
        search = partial(find_deal, numbers, difficulty)
        if number := await services.workers.long.run(search):
            return DaysGame(number, difficulty)
    raise RuntimeError(f"The fair player won none of the candidates for {day}.")


async def _find_puzzle(services: Services, day: date) -> DaysGame:
    """Return the first of a day's candidates that has the day's difficulty."""
    numbers = secret_numbers(services.daily_seed, f"puzzle {day}", PUZZLE_CANDIDATES)
    difficulty = difficulty_on(day)
    if found := await services.workers.long.run(partial(find_puzzle, numbers, difficulty)):
        return DaysGame(found.number, difficulty, found.par)
    raise RuntimeError(f"None of the candidates for {day} is a {difficulty} puzzle.")
