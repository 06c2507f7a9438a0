"""Ranks players on the boards, and finds each month's champions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bot.clock import ALL_TIME, Period, day_span, month_span
from bot.features.leaderboards import queries
from bot.features.leaderboards.queries import Ranking
from bot.games import streaks
from bot.games.services import Services
from bot.games.users import MEMBERSHIP, User, load_player
from bot.kinds import Kind, Scoring
from bot.store import days
from bot.store.records.games import Board, Entry
from bot.store.scores import HINTED
from solitaire.cards import ALL_CARDS
from solitaire.layout import POINTS_PER_CARD

PAGE_ROWS = 10
DAYS_BOARDS = (Board.PUZZLE, Board.DAILY)
"""The boards of the day's two games. Each has a champion every month."""
CHAMPIONS_DAYS = 5
"""A champion has played that board's game on at least so many days of the month."""

_BOARDS = {Scoring.STARS: Board.PUZZLE, Scoring.DAILY: Board.DAILY, Scoring.POINTS: Board.POINTS}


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
    day: date | None = None
    """One day, which takes the place of the period and stays the same after midnight."""


class Placing(NamedTuple):
    place: int
    entry: Entry
    at_par: bool = False
    """On one day's puzzle board, whether the solve was at par or better."""


@dataclass(frozen=True)
class Standings:
    rows: tuple[Placing, ...]
    own: Placing | None
    entrants: int
    page: int
    winners: int = 0
    """On one day's board of the day's game, how many won it."""
    own_hidden: bool = False
    """Whether the asker keeps their name off this board, so that only they may see their place."""

    @property
    def pages(self) -> int:
        return pages_for(self.entrants)


def pages_for(rows: int) -> int:
    return max(1, -(-rows // PAGE_ROWS))


def default_period(board: Board) -> Period:
    return Period.TODAY if board in DAYS_BOARDS else Period.ALL


def board_of(kind: Kind) -> Board | None:
    """Return the board that says most about a kind of game, if it counts on any."""
    return next((it for scoring, it in _BOARDS.items() if scoring in kind.rules.scoring), None)


async def choose(
    services: Services, user: User, board: Board | None, period: Period | None, scope: Scope
) -> BoardChoice:
    """Fill in the options that a player left out, from the last game of theirs that counts."""
    day = None
    if board is None:
        async with services.database.reading() as db:
            last = await queries.last_played(db, user.id, [it for it in Kind if board_of(it)])
        board = (board_of(last[0]) if last else None) or Board.POINTS
        calendar = services.calendar
        if (
            last
            and board in DAYS_BOARDS
            and calendar.last_closed_day() < last[1] < calendar.today()
        ):
            day = last[1]  # It is just after midnight, and yesterday's game is still open.
    if period:
        return BoardChoice(board, period, scope, period_chosen=True)
    return BoardChoice(board, default_period(board), scope, day=day)


async def leaderboard(
    services: Services, user: User, choice: BoardChoice
) -> tuple[BoardChoice, Standings]:
    """Return a page of a board, and the choice with the scope and page that were really used."""
    player = await load_player(services, user)
    server_id = user.server_id if choice.scope is Scope.SERVER else None
    chosen = day_span(choice.day) if choice.day else services.calendar.span(choice.period)
    span = chosen if choice.board.has_periods else ALL_TIME
    found = await standings(services, choice.board, span, server_id, choice.page, user.id)
    scope = Scope.GLOBAL if server_id is None else Scope.SERVER
    hidden = scope is Scope.GLOBAL and not player.preferences.named
    return replace(choice, scope=scope, page=found.page), replace(found, own_hidden=hidden)


async def standings(
    services: Services,
    board: Board,
    span: str,
    server_id: int | None,
    page: int = 0,
    player_id: int | None = None,
) -> Standings:
    """Return a page of a board, or its first if there is no such page, and one player's place."""
    if board is Board.STREAK:
        await streaks.recount_outdated(services)
    ranking = _ranking(services, board, span, server_id)
    async with services.database.reading() as db:
        own = await queries.entries(db, ranking, [player_id]) if player_id else []
        tally = await queries.tally(db, ranking)
        if not 0 <= page < pages_for(tally.entrants):
            page = 0
        entries = await queries.page(db, ranking, tally, page * PAGE_ROWS, PAGE_ROWS)
        par = 0
        if board is Board.PUZZLE and any(it.moves for it in entries):  # Only a day's has moves.
            puzzle = await days.game_of(db, Kind.PUZZLE, date.fromisoformat(span))
            par = (puzzle and puzzle.par) or 0

    def placed(entry: Entry) -> Placing:
        place = tally.ahead_of(entry.score, entry.moves) + 1
        return Placing(place, entry, at_par=0 < entry.moves % HINTED <= par)

    rows = tuple(map(placed, entries))
    winners = tally.ahead_of(ALL_CARDS * POINTS_PER_CARD - 1, 0)
    return Standings(rows, placed(own[0]) if own else None, tally.entrants, page, winners)


async def leaders(
    services: Services,
    server_id: int,
    boards: Iterable[Board],
    span: str,
    regular_in: date | None = None,
) -> dict[Board, list[Entry]]:
    """Return all in a server who share the best score of a span, on each board that has any.

    Given a month to be `regular_in`, only those count who played on enough of its days.
    """
    found = {}
    async with services.database.reading() as db:
        for board in boards:
            ranking = _ranking(services, board, span, server_id)
            for _, tied in groupby(await queries.all_scores(db, ranking), key=itemgetter(1)):
                best = [player_id for player_id, score in tied if score]
                if regular_in:
                    kinds = [kind for kind in Kind if board_of(kind) is board]
                    best = await queries.regulars(db, best, kinds, regular_in, CHAMPIONS_DAYS)
                # They may have left the board since their scores were read.
                if best and (entries := await queries.entries(db, ranking, best)):
                    found[board] = entries
                    break
    return found


async def champions(services: Services, server_id: int, month: date) -> dict[Board, list[Entry]]:
    """Return a month's champions on each board that has any."""
    return await leaders(services, server_id, DAYS_BOARDS, month_span(month), regular_in=month)


async def champion_ids(services: Services, server_id: int, month: date) -> set[int]:
    found = await champions(services, server_id, month)
    return {entry.player_id for entries in found.values() for entry in entries}


def _ranking(services: Services, board: Board, span: str, server_id: int | None) -> Ranking:
    return Ranking(board, span, server_id, services.calendar.today() - MEMBERSHIP)
