"""A player's figures for `/stats`, and their records in ranked games."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.clock import ALL_TIME
from bot.features.challenges import queries as challenges
from bot.features.stats import queries
from bot.games import streaks
from bot.games.loading import load_game
from bot.games.scoring import day_earned
from bot.games.services import Services
from bot.games.users import User, load_player
from bot.kinds import Kind
from bot.store import players, scores
from bot.store import streaks as stored_streaks
from bot.store.records.challenges import Record
from bot.store.records.games import Board, Preferences
from solitaire.solver import Difficulty

CHART_GAMES = 50


@dataclass(frozen=True)
class Stats:
    name: str | None
    """The player's name where the reader asked. It is None if nothing is stored of them."""
    reader: Preferences
    totals: queries.Totals
    recent: list[tuple[int, Kind]]
    """The cards up in the latest of those games, the oldest first."""
    streak: int
    best_streak: int
    points: int
    """This, `form` and `stars` are as on the boards."""
    form: int
    stars: int
    puzzles_solved: int
    """How many days' puzzles the player has solved, on the day or late."""
    challenges: Record
    against_reader: Record | None
    """The reader's record against this player, unless they are the same person."""


class Records(NamedTuple):
    played: int
    won: int
    longest_run: int
    """The most wins in a row. Games of another difficulty don't interrupt it."""
    fewest_moves: int | None


async def stats(services: Services, user: User, player_id: int) -> Stats:
    """Return a player's figures, as `user` is to see them."""
    reader, now = await load_player(services, user), services.calendar.now()
    async with services.database.reading() as db:
        player, membership = await players.find(db, player_id, user.server_id)
        streak = await streaks.current(db, player, services.calendar)
        totals = await queries.totals(db, player_id, now)
        recent = await queries.recent_results(db, player_id, CHART_GAMES)
        solved = await queries.count_solved(db, player_id)
        scored = await scores.of_player(db, player_id, ALL_TIME)
        own = player_id == user.id
        record = await challenges.record(db, player_id, now)
        against_reader = None if own else await challenges.head_to_head(db, user.id, player_id, now)
    named = membership or player
    return Stats(
        name=named.name if named else None,
        reader=reader.preferences,
        totals=totals,
        recent=recent,
        streak=streak.length,
        best_streak=streak.best,
        points=scored[Board.POINTS],
        form=scored[Board.FORM],
        stars=scored[Board.PUZZLE],
        puzzles_solved=solved,
        challenges=record,
        against_reader=against_reader,
    )


async def streak_after(services: Services, user: User, game_id: str) -> int:
    """Return the player's streak as it stood on the day of a game's result."""
    day = day_earned((await load_game(services, user, game_id)).game, services.calendar)
    async with services.database.reading() as db:
        played = await stored_streaks.days_played(db, [user.id])
        return await streaks.length_on(db, played[user.id], day, services.calendar)


async def records_of(services: Services, player_id: int) -> dict[Difficulty | None, Records]:
    """Return the records of each difficulty that a player has played. None is for random deals."""
    async with services.database.reading() as db:
        results = await queries.ranked_results(db, player_id)
    by_difficulty: dict[Difficulty | None, list[int | None]] = defaultdict(list)
    for difficulty, moves_to_win in results:
        by_difficulty[difficulty].append(moves_to_win)
    return {difficulty: _records(games) for difficulty, games in by_difficulty.items()}


def _records(moves_to_win: list[int | None]) -> Records:
    wins = list(filter(None, moves_to_win))
    runs = (len(list(run)) for won, run in groupby(moves_to_win, key=bool) if won)
    return Records(len(moves_to_win), len(wins), max(runs, default=0), min(wins, default=None))
