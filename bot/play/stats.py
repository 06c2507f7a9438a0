"""A player's record."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.play.calendar import ALL_TIME
from bot.play.history import history_page
from bot.play.house import House
from bot.play.scoring import day_earned, running_length, streak_of
from bot.play.sitting import sit
from bot.play.visitors import Visitor, greet
from bot.store import players, scores
from bot.store import stats as sums
from bot.store.records import Board, Kind, Outcome, Preferences, Streak
from bot.store.stats import Totals

CHART_GAMES = 50


@dataclass(frozen=True)
class Stats:
    totals: Totals
    streak: int
    best_streak: int
    recent: list[tuple[int, Kind]]
    """The cards up in the latest games that count, the oldest first."""
    reader: Preferences
    finished: int = 0
    """How many of the games in `totals` are over."""
    points: int = 0
    """As on the boards, and so are `form` and `stars`."""
    form: int = 0
    stars: int = 0
    puzzles_solved: int = 0


class Listing(NamedTuple):
    game_id: str
    kind: Kind
    day: date
    outcome: Outcome | None
    cards_up: int
    moves_made: int


class Shelf(NamedTuple):
    """One page of a player's games."""

    listings: list[Listing]
    page: int
    pages: int


async def stats(house: House, visitor: Visitor, player_id: int) -> Stats:
    reader = await greet(house, visitor)
    async with house.database.reading() as db:
        player, _ = await players.find(db, player_id)
        totals = await sums.totals(db, player_id)
        recent = await sums.recent_results(db, player_id, CHART_GAMES)
        finished = await sums.count_finished(db, player_id, house.calendar.now())
        solved = await sums.count_solved(db, player_id)
        scored = await scores.of_player(db, player_id, ALL_TIME)
    streak = player.streak if player else Streak()
    return Stats(
        totals=totals,
        streak=running_length(streak, house.calendar.today()),
        best_streak=streak.best,
        recent=recent,
        reader=reader.preferences,
        finished=finished,
        points=scored[Board.POINTS],
        form=scored[Board.FORM],
        stars=scored[Board.PUZZLE],
        puzzles_solved=solved,
    )


async def running_streak(house: House, visitor: Visitor) -> int:
    return running_length((await greet(house, visitor)).streak, house.calendar.today())


async def streak_after(house: House, visitor: Visitor, game_id: str) -> int:
    """The player's streak as it stood on the day of a game's result."""
    day = day_earned((await sit(house, visitor, game_id)).game, house.calendar)
    async with house.database.reading() as db:
        days = await sums.days_played(db, visitor.id)
    return running_length(streak_of([it for it in days if it <= day]), day)


async def shelf(house: House, visitor: Visitor, page: int) -> Shelf:
    """`history_page`, in brief."""
    found = await history_page(house, visitor, page)
    listings = [
        Listing(it.id, it.kind, it.day, it.outcome, it.cards_up, it.moves_made)
        for it in found.games
    ]
    return Shelf(listings, found.page, found.pages)
