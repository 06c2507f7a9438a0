"""Chooses each day's deal, and gives each player one attempt at each of the day's games."""

import asyncio
from calendar import MONDAY, TUESDAY
from dataclasses import dataclass
from datetime import date
from functools import partial

from bot.clock import DAY, week_span
from bot.errors import NoGame
from bot.features.daily import queries
from bot.games import streaks
from bot.games.loading import LoadedGame, with_player
from bot.games.new_games import DEAL_CANDIDATES, begin
from bot.games.secrets import keyed_hash, secret_numbers
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.games.view import GameRef, GameView, outcome_at
from bot.kinds import Kind
from bot.store import days, games, players, scores
from bot.store.engines import Connection
from bot.store.records.games import Board, DaysGame
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty, find_deal

_GENTLE_DAYS = (MONDAY, TUESDAY)
_GENTLE_CANDIDATES = 20_000
"""About 1 deal in 1,700 is gentle."""

_MARKS = {Kind.PUZZLE: "spent puzzle", Kind.DAILY: "spent"}
"""The games of each day, and how a deleted player's attempt is marked."""
_SPENT = {
    Kind.PUZZLE: Phrase(
        "You had your attempt at today's puzzle, but it is no longer stored. "
        "There's a new one tomorrow, and other games until then."
    ),
    Kind.DAILY: Phrase(
        "You had your attempt at today's game, but it is no longer stored. "
        "There's a new one tomorrow, and other games until then."
    ),
}
_LOST = Phrase(
    "I had to go back to a backup, so today's puzzle and game take no more attempts. "
    "Your streak is safe, and there are other games until tomorrow."
)


@dataclass(frozen=True)
class Overlap:
    """In the hour after midnight, a player may have yesterday's attempt still to finish."""

    unfinished: GameView
    today: date


@dataclass(frozen=True)
class Habit:
    streak: int
    stars: int
    """The stars of one week, from Monday."""


async def attempt(services: Services, user: User) -> GameView:
    """Start or resume today's game. Only a bot that has just started must first find the deal."""
    day = services.calendar.today()
    return await start_or_resume(services, user, Kind.DAILY, day, await deal_of(services, day))


async def prepare(services: Services) -> None:
    """Choose today's and tomorrow's deals ahead of the first player, and tidy up after old ones."""
    today = services.calendar.today()
    await begin_day(services, today)
    async with services.database.writing() as db:
        await days.forget_spent(db, through=services.calendar.last_closed_day())
    for day in (today, today + DAY):
        await deal_of(services, day)


def candidates(seed: str, day: date, count: int = DEAL_CANDIDATES) -> list[int]:
    return secret_numbers(seed, f"daily {day}", count)


async def deal_of(services: Services, day: date) -> DaysGame:
    """A day's deal is the first of its candidates with the day's difficulty. It never changes."""
    while (stored := await _stored(services, day)) is None:
        async with services.choosing_daily:
            if await _stored(services, day) is None:
                found = await _search(services, day)
                async with services.database.writing() as db:
                    await queries.settle_deal(db, day, found.number, found.difficulty)
    return stored


async def overlap(services: Services, user: User, kind: Kind = Kind.DAILY) -> Overlap | None:
    today = services.calendar.today()
    async with services.database.reading() as db:
        game = await games.attempt(db, user.id, today - DAY, kind)
    if game is None or outcome_at(game, services.calendar.now()):
        return None
    return Overlap((await with_player(services, user, game)).table(), today)


async def begin_day(services: Services, day: date) -> None:
    """Store when a day closes, and the day before it, so that no change of zone can move them."""
    calendar = services.calendar
    for each in (day - DAY, day):
        if each not in calendar.closings:
            async with services.database.writing() as db:
                stored = await days.settle_closing(db, each, calendar.closes_at(each))
            calendar.closings[each] = stored


async def start_or_resume(
    services: Services, user: User, kind: Kind, day: date, chosen: DaysGame
) -> GameView:
    await begin_day(services, day)
    async with services.database.writing() as db:
        player = await ensure_player(services, db, user)
        if game := await games.attempt(db, player.id, day, kind):
            return LoadedGame(services, player, game).table()
        if await days.is_lost(db, day):
            raise NoGame(_LOST)
        if await days.is_spent(db, attempt_mark(services, kind, player.id, day)):
            raise NoGame(_SPENT[kind])
        await days.mark_served(db, day)
        game = await begin(
            services,
            db,
            player,
            kind,
            chosen.number,
            day=day,
            difficulty=chosen.difficulty,
            par=chosen.par,
        )
    return LoadedGame(services, player, game).table()


async def still_to_play(services: Services, player_id: int, first: Kind) -> Kind | None:
    """Return one of today's games that a player hasn't finished, preferring the kind `first`."""
    async with services.database.reading() as db:
        for kind in sorted(_MARKS, key=first.__ne__):
            game = await games.attempt(db, player_id, services.calendar.today(), kind)
            if game is None or game.outcome is None:
                return kind
    return None


async def habit(services: Services, player_id: int, day: date) -> Habit | None:
    """Return what a day's result says of the habit. A closed day's result says nothing."""
    if day <= services.calendar.last_closed_day():
        return None
    async with services.database.reading() as db:
        player, _ = await players.find(db, player_id)
        streak = await streaks.current(db, player, services.calendar)
        scored = await scores.of_player(db, player_id, week_span(day))
    return Habit(streak.length, scored[Board.PUZZLE])


async def remember_attempts(services: Services, db: Connection, player_id: int) -> None:
    """Before a player is deleted, leave a nameless mark on those of today's games they began."""
    day = services.calendar.today()
    for kind in _MARKS:
        if await games.attempt(db, player_id, day, kind):
            await days.mark_spent(db, day, attempt_mark(services, kind, player_id, day))


def attempt_mark(services: Services, kind: Kind, player_id: int, day: date) -> str:
    return keyed_hash(services.own_secret, f"{_MARKS[kind]} {day} {player_id}")


async def attempt_on(services: Services, player_id: int, day: date) -> GameRef:
    """Return a player's attempt at the game of the day that a post recaps."""
    async with services.database.reading() as db:
        game = await games.attempt(db, player_id, day)
    if game is None:
        raise NoGame(Phrase("You didn't play the game of {day}. Try today's!", day=day))
    return GameRef(game.id, game.revision)


async def _search(services: Services, day: date) -> DaysGame:
    gentle = {Difficulty.GENTLE: _GENTLE_CANDIDATES} if day.weekday() in _GENTLE_DAYS else {}
    for difficulty, count in (gentle | {Difficulty.EASY: DEAL_CANDIDATES}).items():
        numbers = await asyncio.to_thread(candidates, services.daily_seed, day, count)
        if number := await services.workers.run_for_everyone(
            partial(find_deal, numbers, difficulty)
        ):
            return DaysGame(number, difficulty)
    raise RuntimeError(f"The fair player won none of the candidates for {day}.")


async def _stored(services: Services, day: date) -> DaysGame | None:
    async with services.database.reading() as db:
        return await days.game_of(db, Kind.DAILY, day)
