"""Queries that sum and list a player's games."""

from datetime import datetime

import sqlalchemy as sa

from bot.kinds import Kind, Scoring, kinds_scoring
from bot.store.engines import Connection
from bot.store.games import (
    CARDS_EARNED,
    IS_LESSON,
    SOLVED_PUZZLE,
    is_unfinished,
    table_of,
    unfinished_then_newest,
)
from bot.store.records import Game, Outcome, Source, Totals
from bot.store.schema import games

# A copy begins with moves, so only its revision tells whether it was played. Giving up raises that.
_UNPLAYED_PRACTICE = games.c.kind.in_([kind for kind in Kind if kind.rules.undo]) & (
    games.c.revision == sa.case((games.c.outcome == Outcome.GAVE_UP, 1), else_=0)
)


async def totals(db: Connection, player_id: int) -> Totals:
    query = sa.select(
        sa.func.count(),
        sa.func.count().filter(games.c.outcome == Outcome.WON),
        sa.func.coalesce(sa.func.sum(CARDS_EARNED), 0),
        sa.func.coalesce(sa.func.max(CARDS_EARNED), 0),
    )
    return Totals(*(await db.execute(query.where(_counting(player_id)))).one())


async def count_finished(db: Connection, player_id: int, now: datetime) -> int:
    """Of the games that `totals` covers."""
    query = sa.select(sa.func.count()).where(_counting(player_id), ~is_unfinished(now))
    return (await db.execute(query)).scalar_one()


async def count_solved(db: Connection, player_id: int) -> int:
    """The days on which a player solved that day's puzzle."""
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id, SOLVED_PUZZLE)
    return (await db.execute(query)).scalar_one()


async def recent_results(db: Connection, player_id: int, limit: int) -> list[tuple[int, Kind]]:
    """The cards up in a player's latest games that count, the oldest first."""
    query = sa.select(CARDS_EARNED.label("cards_up"), games.c.kind).where(_counting(player_id))
    rows = await db.execute(query.order_by(games.c.started_at.desc()).limit(limit))
    return [(row.cards_up, row.kind) for row in reversed(rows.all())]


async def history_page(
    db: Connection, player_id: int, now: datetime, *, offset: int, limit: int
) -> list[tuple[Game, Source | None]]:
    """The unfinished first, then the newest. Unplayed practice is last unless on the table."""
    fresh = games.c.source_id.is_(None) & games.c.id.is_not_distinct_from(table_of(player_id))
    order = (_UNPLAYED_PRACTICE & ~fresh, *unfinished_then_newest(now))
    query = (
        games.select()
        .where(games.c.player_id == player_id, ~IS_LESSON)
        .order_by(*order)
        .offset(offset)
        .limit(limit)
    )
    found = [Game(**row) for row in (await db.execute(query)).mappings()]
    copied = games.c.id.in_([it.source_id for it in found if it.source_id])
    rows = await db.execute(sa.select(games.c.id, games.c.kind, games.c.day).where(copied))
    sources = {row.id: Source(row.kind, row.day) for row in rows}
    return [(it, sources.get(it.source_id)) for it in found]


async def count_listed(db: Connection, player_id: int) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id, ~IS_LESSON)
    return (await db.execute(query)).scalar_one()


def _counting(player_id: int) -> sa.ColumnElement[bool]:
    return (games.c.player_id == player_id) & games.c.kind.in_(kinds_scoring(Scoring.POINTS))
