"""Queries that sum and list a player's games."""

from datetime import UTC, date, datetime, time
from typing import NamedTuple

import sqlalchemy as sa

from bot.clock import DAY
from bot.kinds import Kind, Scoring, kinds_scoring
from bot.store.engines import Connection
from bot.store.games import (
    ACTED,
    IS_LESSON,
    is_unfinished,
    selected,
    table_of,
    unfinished_then_newest,
)
from bot.store.records.games import Game, Outcome
from bot.store.schema import IS_DAILY, IS_TODAYS_PUZZLE, games
from solitaire.solver import Difficulty

# A copy begins with moves, so only its revision tells whether it was played. Giving up raises that.
_UNPLAYED_PRACTICE = games.c.kind.in_([kind for kind in Kind if kind.rules.undo]) & (
    games.c.revision == sa.case((games.c.outcome == Outcome.GAVE_UP, 1), else_=0)
)
_WON = games.c.outcome == Outcome.WON
_SOLVED_LATE = (games.c.kind == Kind.PRACTICE_PUZZLE) & _WON


class Totals(NamedTuple):
    """The sums of a player's games that earn points."""

    games: int
    finished: int
    wins: int
    most_cards_up: int


class Source(NamedTuple):
    """The game that a practice copy came from."""

    kind: Kind
    day: date


async def totals(db: Connection, player_id: int, now: datetime) -> Totals:
    query = sa.select(
        sa.func.count(),
        sa.func.count().filter(~is_unfinished(now)),
        sa.func.count().filter(_WON),
        sa.func.coalesce(sa.func.max(games.c.cards_up), 0),
    )
    return Totals(*(await db.execute(query.where(_counting(player_id)))).one())


async def count_solved(db: Connection, player_id: int) -> int:
    """Count the days whose puzzle a player has solved, on the day or late."""
    day = sa.case((games.c.kind == Kind.PUZZLE, games.c.day), else_=games.c.late_for)
    solved = sa.and_(IS_TODAYS_PUZZLE, _WON) | _SOLVED_LATE
    query = sa.select(sa.func.count(day.distinct())).where(games.c.player_id == player_id, solved)
    return (await db.execute(query)).scalar_one()


async def puzzles_tried(db: Connection, player_id: int, first: date, last: date) -> list[Game]:
    """Return a player's attempts at the puzzles of these days, unless they made no move."""
    query = games.select().where(_of_days(player_id, first, last), IS_TODAYS_PUZZLE)
    return await selected(db, query.where(games.c.tries > 0))


async def solved_late(db: Connection, player_id: int, first: date, last: date) -> set[date]:
    query = sa.select(games.c.late_for).where(_started_since(player_id, first), _SOLVED_LATE)
    return set(await db.scalars(query.where(games.c.late_for.between(first, last))))


async def cards_up_by_day(
    db: Connection, player_id: int, first: date, last: date
) -> dict[date, int]:
    """Return the cards up in each of these days' games in which a player made a move."""
    query = sa.select(games.c.day, games.c.cards_up).where(_of_days(player_id, first, last))
    return dict((await db.execute(query.where(IS_DAILY, ACTED))).all())


async def recent_results(db: Connection, player_id: int, limit: int) -> list[tuple[int, Kind]]:
    """Return the cards up in a player's latest games that count, the oldest first."""
    query = sa.select(games.c.cards_up, games.c.kind).where(_counting(player_id))
    rows = await db.execute(query.order_by(games.c.started_at.desc()).limit(limit))
    return [(row.cards_up, row.kind) for row in reversed(rows.all())]


async def ranked_results(
    db: Connection, player_id: int
) -> list[tuple[Difficulty | None, int | None]]:
    """List the difficulty of each ranked game played, oldest first, and its moves if it was won."""
    winning = sa.case((_WON, sa.type_coerce(games.c.history, sa.Text)))
    query = sa.select(games.c.difficulty, winning).where(_counting(player_id))
    rows = await db.execute(query.filter_by(kind=Kind.RANKED).order_by(games.c.started_at))
    # They are counted as text, because reading them as moves takes far longer.
    return [(grade, moves and len(moves.replace(",", " ").split())) for grade, moves in rows.all()]


async def listed(
    db: Connection, player_id: int, now: datetime, *, offset: int, limit: int
) -> list[tuple[Game, Source | None]]:
    """List the unfinished first, then the newest. Unplayed practice is last unless on the table."""
    fresh = games.c.source_id.is_(None) & games.c.id.is_not_distinct_from(table_of(player_id))
    order = (_UNPLAYED_PRACTICE & ~fresh, *unfinished_then_newest(now))
    query = (
        games.select()
        .where(games.c.player_id == player_id, ~IS_LESSON)
        .order_by(*order)
        .offset(offset)
        .limit(limit)
    )
    found = await selected(db, query)
    copied = games.c.id.in_([it.source_id for it in found if it.source_id])
    rows = await db.execute(sa.select(games.c.id, games.c.kind, games.c.day).where(copied))
    sources = {row.id: Source(row.kind, row.day) for row in rows}
    return [(it, sources.get(it.source_id)) for it in found]


async def count_listed(db: Connection, player_id: int) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id, ~IS_LESSON)
    return (await db.execute(query)).scalar_one()


def _of_days(player_id: int, first: date, last: date) -> sa.ColumnElement[bool]:
    return _started_since(player_id, first) & games.c.day.between(first, last)


def _started_since(player_id: int, day: date) -> sa.ColumnElement[bool]:
    """Match a player's games since about a day, by the index. The margin covers every zone."""
    moment = datetime.combine(day - 2 * DAY, time(), UTC)
    return (games.c.player_id == player_id) & (games.c.started_at >= moment)


def _counting(player_id: int) -> sa.ColumnElement[bool]:
    """Match a player's games that earn points. One that was only opened is none of them."""
    of_theirs = games.c.player_id == player_id
    return of_theirs & games.c.kind.in_(kinds_scoring(Scoring.POINTS)) & ACTED
