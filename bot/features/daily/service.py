"""Gives each player one attempt at each of the day's two games, and notes the days of service."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.clock import DAY, week_span
from bot.errors import NoAttempt, NoGame
from bot.features.daily import choosing
from bot.games import streaks
from bot.games.loading import LoadedGame, with_player
from bot.games.new_games import begin
from bot.games.secrets import keyed_hash
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.games.view import GameRef, GameView, outcome_at
from bot.kinds import Kind
from bot.store import days, games, gone_back, players, scores
from bot.store.engines import Connection
from bot.store.records.games import Board, Outcome
from solitaire.phrases import Phrase

_MARKS = {Kind.PUZZLE: "spent puzzle", Kind.DAILY: "spent"}
"""How the mark on a deleted player's attempt begins. Marks that are stored depend on these."""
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


class Habit(NamedTuple):
    streak: int
    stars: int
    """The stars of one week, from Monday."""


async def attempt(services: Services, user: User, kind: Kind = Kind.DAILY) -> GameView:
    """Start or resume a player's one attempt at today's game or puzzle."""
    day = services.calendar.today()
    chosen = await choosing.game_of(services, kind, day)
    await choosing.fix_closing(services, day)
    async with services.database.writing() as db:
        player = await ensure_player(services, db, user)
        if (game := await games.attempt(db, player.id, day, kind)) is None:
            if barred := await _why_barred(services, db, kind, player.id, day):
                raise NoAttempt(barred)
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
    table = LoadedGame(services, player, game).table()
    if kind.rules.puzzle and await _needs_answer(services, player.id, day - DAY):
        return replace(table, answer_day=day - DAY)
    return table


async def unfinished_yesterday(services: Services, user: User, kind: Kind) -> GameView | None:
    """Return yesterday's attempt if it can still be finished, as in the hour after midnight."""
    async with services.database.reading() as db:
        game = await games.attempt(db, user.id, services.calendar.today() - DAY, kind)
    if game is None or outcome_at(game, services.calendar.now()):
        return None
    return (await with_player(services, user, game)).table()


async def still_to_play(services: Services, player_id: int, first: Kind) -> Kind | None:
    """Return one of today's games that a player can still play, preferring the kind `first`."""
    day = services.calendar.today()
    async with services.database.reading() as db:
        for kind in sorted(choosing.DAYS_KINDS, key=first.__ne__):
            game = await games.attempt(db, player_id, day, kind)
            over = game.outcome if game else await _why_barred(services, db, kind, player_id, day)
            if not over:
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
    for kind in choosing.DAYS_KINDS:
        if await games.attempt(db, player_id, day, kind):
            await days.mark_spent(db, day, _attempt_mark(services, kind, player_id, day))


async def note_running(services: Services, *, serving: bool) -> None:
    """Store the time for a backup to show and, if `serving`, that today can be missed."""
    async with services.database.writing() as db:
        await gone_back.set_last_served(db, services.calendar.now())
        if serving:
            await days.mark_served(db, services.calendar.today())


async def attempt_on(services: Services, player_id: int, day: date) -> GameRef:
    """Return a player's attempt at the game of the day that a post recaps."""
    async with services.database.reading() as db:
        game = await games.attempt(db, player_id, day)
    if game is None:
        raise NoGame("You didn't play the game of {day}. Try today's!", day=day)
    return GameRef(game.id, game.revision)


async def _why_barred(
    services: Services, db: Connection, kind: Kind, player_id: int, day: date
) -> Phrase | None:
    """Say why a player with no stored attempt at a day's game can't begin one, if they can't."""
    if await days.is_lost(db, day):
        return _LOST
    spent = await days.is_spent(db, _attempt_mark(services, kind, player_id, day))
    return _SPENT[kind] if spent else None


def _attempt_mark(services: Services, kind: Kind, player_id: int, day: date) -> str:
    return keyed_hash(services.own_secret, f"{_MARKS[kind]} {day} {player_id}")


async def _needs_answer(services: Services, player_id: int, day: date) -> bool:
    """Say whether a player tried the puzzle of a closed day, and has not solved it even late."""
    if day > services.calendar.last_closed_day():
        return False
    async with services.database.reading() as db:
        game = await games.attempt(db, player_id, day, Kind.PUZZLE)
        if game is None or not game.tries or game.outcome is Outcome.WON:
            return False
        late = await games.late_games(db, player_id, day, Kind.PRACTICE_PUZZLE)
    return all(it.outcome is not Outcome.WON for it in late)
