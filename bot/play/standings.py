"""The leaderboards."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.play.calendar import ALL_TIME, DAY, Period, day_span
from bot.play.house import House
from bot.play.visitors import Visitor, greet
from bot.store import scores
from bot.store.records import Board
from bot.store.scores import Entry, Ranking

PAGE_ROWS = 10
MEMBERSHIP = timedelta(days=90)
"""How long a server's boards list a player after they last used the bot there."""


class Scope(StrEnum):
    SERVER = "server"
    GLOBAL = "global"


@dataclass(frozen=True)
class Question:
    """Which board is wanted."""

    board: Board
    period: Period
    scope: Scope
    page: int = 0
    period_chosen: bool = False
    """Whether the player asked for the period, even if it is this board's default."""


class Row(NamedTuple):
    place: int
    entry: Entry


@dataclass(frozen=True)
class Standings:
    rows: tuple[Row, ...]
    own: Row | None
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
    house: House, visitor: Visitor, question: Question
) -> tuple[Question, Standings]:
    """A page of a board, with the question as it was answered."""
    player = await greet(house, visitor)
    server_id = visitor.server_id if question.scope is Scope.SERVER else None
    span = house.calendar.span(question.period) if question.board.has_periods else ALL_TIME
    found = await standings(house, question.board, span, server_id, question.page, visitor.id)
    scope = Scope.GLOBAL if server_id is None else Scope.SERVER
    hidden = scope is Scope.GLOBAL and not player.preferences.named
    return replace(question, scope=scope, page=found.page), replace(found, own_hidden=hidden)


async def of_day(
    house: House, board: Board, day: date, server_id: int | None, player_id: int | None = None
) -> Standings:
    """The first page of one day's board, in a server or else globally."""
    return await standings(house, board, day_span(day), server_id, player_id=player_id)


async def of_daily(
    house: House, day: date, server_id: int | None, player_id: int | None = None
) -> Standings:
    return await of_day(house, Board.DAILY, day, server_id, player_id)


async def standings(
    house: House,
    board: Board,
    span: str,
    server_id: int | None,
    page: int = 0,
    player_id: int | None = None,
) -> Standings:
    today = house.calendar.today()
    ranking = Ranking(board, span, server_id, today - MEMBERSHIP, today - DAY)
    async with house.database.reading() as db:
        own = await scores.entry(db, ranking, player_id) if player_id else None
        found = await scores.page(db, ranking, page * PAGE_ROWS, PAGE_ROWS, own)
    if found is None and page:
        # The board has shrunk since the button was drawn.
        return await standings(house, board, span, server_id, 0, player_id)
    if found is None:
        return Standings((), None, 0, 0)
    first, *others = found.entries
    rows = [Row(found.ahead_of_first + 1, first)]
    for place, entry in enumerate(others, page * PAGE_ROWS + 2):
        above = rows[-1]
        tied = (above.entry.score, above.entry.moves) == (entry.score, entry.moves)
        rows.append(Row(above.place if tied else place, entry))
    return Standings(tuple(rows), own and Row(found.ahead_of_own + 1, own), found.entrants, page)
