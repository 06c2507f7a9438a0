"""The leaderboards."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.clock import ALL_TIME, DAY, Period, day_span
from bot.features.leaderboards import queries
from bot.features.leaderboards.queries import Ranking
from bot.games.services import Services
from bot.games.users import MEMBERSHIP, User, load_player
from bot.store.records import Board, Entry

PAGE_ROWS = 10


class Scope(StrEnum):
    SERVER = "server"
    GLOBAL = "global"


@dataclass(frozen=True)
class BoardChoice:
    """Which board is wanted."""

    board: Board
    period: Period
    scope: Scope
    page: int = 0
    period_chosen: bool = False
    """Whether the player asked for the period, even if it is this board's default."""


class Placing(NamedTuple):
    place: int
    entry: Entry


@dataclass(frozen=True)
class Standings:
    rows: tuple[Placing, ...]
    own: Placing | None
    entrants: int
    page: int
    own_hidden: bool = False
    """Whether the asker keeps their name off this board, so that only they may see their place."""

    @property
    def pages(self) -> int:
        return pages_for(self.entrants)


def pages_for(rows: int) -> int:
    return max(1, -(-rows // PAGE_ROWS))


def default_period(board: Board) -> Period:
    return Period.TODAY if board in (Board.DAILY, Board.PUZZLE) else Period.ALL


async def leaderboard(
    services: Services, user: User, question: BoardChoice
) -> tuple[BoardChoice, Standings]:
    """A page of a board, with the question as it was answered."""
    player = await load_player(services, user)
    server_id = user.server_id if question.scope is Scope.SERVER else None
    span = services.calendar.span(question.period) if question.board.has_periods else ALL_TIME
    found = await standings(services, question.board, span, server_id, question.page, user.id)
    scope = Scope.GLOBAL if server_id is None else Scope.SERVER
    hidden = scope is Scope.GLOBAL and not player.preferences.named
    return replace(question, scope=scope, page=found.page), replace(found, own_hidden=hidden)


async def of_day(
    services: Services, board: Board, day: date, server_id: int | None, player_id: int | None = None
) -> Standings:
    """The first page of one day's board, in a server or else globally."""
    return await standings(services, board, day_span(day), server_id, player_id=player_id)


async def of_daily(
    services: Services, day: date, server_id: int | None, player_id: int | None = None
) -> Standings:
    return await of_day(services, Board.DAILY, day, server_id, player_id)


async def standings(
    services: Services,
    board: Board,
    span: str,
    server_id: int | None,
    page: int = 0,
    player_id: int | None = None,
) -> Standings:
    today = services.calendar.today()
    ranking = Ranking(board, span, server_id, today - MEMBERSHIP, today - DAY)
    async with services.database.reading() as db:
        own = await queries.entry(db, ranking, player_id) if player_id else None
        found = await queries.page(db, ranking, page * PAGE_ROWS, PAGE_ROWS, own)
    if found is None and page:
        # The board has shrunk since the button was drawn.
        return await standings(services, board, span, server_id, 0, player_id)
    if found is None:
        return Standings((), None, 0, 0)
    first, *others = found.entries
    rows = [Placing(found.ahead_of_first + 1, first)]
    for place, entry in enumerate(others, page * PAGE_ROWS + 2):
        above = rows[-1]
        tied = (above.entry.score, above.entry.moves) == (entry.score, entry.moves)
        rows.append(Placing(above.place if tied else place, entry))
    return Standings(
        tuple(rows), own and Placing(found.ahead_of_own + 1, own), found.entrants, page
    )
