"""What a server's daily post says."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import count

from bot.play import puzzles
from bot.play.calendar import DAY, day_span, month_span
from bot.play.house import House
from bot.play.standings import MEMBERSHIP, PAGE_ROWS, Row, Standings, of_daily, of_day, standings
from bot.store import announcements, dailies
from bot.store.records import Board, Post
from solitaire.cards import ALL_CARDS
from solitaire.layout import POINTS_PER_CARD
from solitaire.solver import Difficulty

_WIN = ALL_CARDS * POINTS_PER_CARD


@dataclass(frozen=True)
class DaysPuzzle:
    preview: puzzles.Preview
    standings: Standings


@dataclass(frozen=True)
class Bulletin:
    """What a post says."""

    day: date
    closes_at: datetime
    standings: Standings
    closed_day: date
    closed: Standings
    month: date | None
    champions: tuple[Row, ...]
    winners: int = 0
    """How many won the daily of `closed_day`."""
    over: bool = False
    """Whether its own day has closed."""
    role_unusable: bool = False
    difficulty: Difficulty | None = None
    """The daily's, unless it is still being chosen, which a post doesn't wait for."""
    puzzle: DaysPuzzle | None = None


async def champions(house: House, server_id: int, month: date) -> tuple[Row, ...]:
    """Return everyone who shares first place, however many pages of the board they fill."""
    found: list[Row] = []
    for page in count():
        board = await standings(house, Board.DAILY, month_span(month), server_id, page)
        if board.page != page:
            break  # There is no such page.
        best = [row for row in board.rows if row.place == 1 and row.entry.score]
        found += best
        if len(best) < PAGE_ROWS:
            break
    return tuple(found)


async def bulletin(house: House, post: Post) -> Bulletin:
    last_closed = house.calendar.last_closed_day()
    closed_day = min(post.day - DAY, last_closed)
    closed = await of_daily(house, closed_day, post.server_id)
    async with house.database.reading() as db:
        daily = await dailies.daily(db, post.day)
    return Bulletin(
        day=post.day,
        closes_at=house.calendar.closes_at(post.day),
        standings=await of_daily(house, post.day, post.server_id),
        closed_day=closed_day,
        closed=closed,
        month=post.crowns,
        champions=await champions(house, post.server_id, post.crowns) if post.crowns else (),
        winners=await _winners(house, post.server_id, closed_day, closed),
        over=post.day <= last_closed,
        role_unusable=post.role_unusable,
        difficulty=daily.difficulty if daily else None,
        puzzle=await _puzzle(house, post) if post.with_puzzle else None,
    )


async def _puzzle(house: House, post: Post) -> DaysPuzzle:
    solvers = await of_day(house, Board.PUZZLE, post.day, post.server_id)
    return DaysPuzzle(await puzzles.preview(house, post.day), solvers)


async def _winners(house: House, server_id: int, day: date, results: Standings) -> int:
    shown = sum(row.entry.score == _WIN for row in results.rows)
    if shown < len(results.rows) or shown == results.entrants:
        return shown
    seen = house.calendar.today() - MEMBERSHIP
    async with house.database.reading() as db:
        return await announcements.count_winners(db, server_id, seen, day_span(day), _WIN)
