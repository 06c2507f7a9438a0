"""What a server's daily post says."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import count

from bot.clock import DAY, day_span, month_span
from bot.features.daily import service as daily
from bot.features.daily_post import queries
from bot.features.leaderboards.service import (
    PAGE_ROWS,
    Placing,
    Standings,
    of_daily,
    of_day,
    standings,
)
from bot.features.puzzles import service as puzzles
from bot.games.services import Services
from bot.games.users import MEMBERSHIP
from bot.store.records import Board
from bot.store.records.servers import Post
from solitaire.cards import ALL_CARDS
from solitaire.layout import POINTS_PER_CARD
from solitaire.solver import Difficulty

_WIN = ALL_CARDS * POINTS_PER_CARD


@dataclass(frozen=True)
class DaysPuzzle:
    preview: puzzles.Preview
    standings: Standings


@dataclass(frozen=True)
class PostContent:
    """What a post says."""

    day: date
    closes_at: datetime
    standings: Standings
    closed_day: date
    closed: Standings
    month: date | None
    champions: tuple[Placing, ...]
    winners: int = 0
    """How many won the daily of `closed_day`."""
    over: bool = False
    """Whether its own day has closed."""
    role_unusable: bool = False
    difficulty: Difficulty | None = None
    """The daily's, unless it is still being chosen, which a post doesn't wait for."""
    puzzle: DaysPuzzle | None = None


async def champions(services: Services, server_id: int, month: date) -> tuple[Placing, ...]:
    """Return everyone who shares first place, however many pages of the board they fill."""
    found: list[Placing] = []
    for page in count():
        board = await standings(services, Board.DAILY, month_span(month), server_id, page)
        if board.page != page:
            break  # There is no such page.
        best = [row for row in board.rows if row.place == 1 and row.entry.score]
        found += best
        if len(best) < PAGE_ROWS:
            break
    return tuple(found)


async def content_of(services: Services, post: Post) -> PostContent:
    last_closed = services.calendar.last_closed_day()
    closed_day = min(post.day - DAY, last_closed)
    closed = await of_daily(services, closed_day, post.server_id)
    return PostContent(
        day=post.day,
        closes_at=services.calendar.closes_at(post.day),
        standings=await of_daily(services, post.day, post.server_id),
        closed_day=closed_day,
        closed=closed,
        month=post.crowns,
        champions=await champions(services, post.server_id, post.crowns) if post.crowns else (),
        winners=await _winners(services, post.server_id, closed_day, closed),
        over=post.day <= last_closed,
        role_unusable=post.role_unusable,
        difficulty=await daily.difficulty_if_chosen(services, post.day),
        puzzle=await _puzzle(services, post) if post.with_puzzle else None,
    )


async def _puzzle(services: Services, post: Post) -> DaysPuzzle:
    solvers = await of_day(services, Board.PUZZLE, post.day, post.server_id)
    return DaysPuzzle(await puzzles.preview(services, post.day), solvers)


async def _winners(services: Services, server_id: int, day: date, results: Standings) -> int:
    shown = sum(row.entry.score == _WIN for row in results.rows)
    if shown < len(results.rows) or shown == results.entrants:
        return shown
    seen = services.calendar.today() - MEMBERSHIP
    async with services.database.reading() as db:
        return await queries.count_winners(db, server_id, seen, day_span(day), _WIN)
