"""Queries on shared tables, other than those of a tap."""

from datetime import datetime

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.engines import Connection
from bot.store.schema import games, shared_changes, shared_tables
from bot.store.shared_tables import SharedTable


async def count_started(db: Connection, starter_id: int, since: datetime) -> int:
    theirs = (shared_tables.c.starter_id == starter_id) & (games.c.started_at > since)
    query = sa.select(sa.func.count()).select_from(shared_tables.join(games)).where(theirs)
    return (await db.execute(query)).scalar_one()


async def tables_of(db: Connection, player_id: int) -> list[SharedTable]:
    rows = await db.execute(shared_tables.select().where(has_player(player_id)))
    return [SharedTable(*row) for row in rows]


async def numbers(db: Connection, player_id: int, kind: Kind) -> set[int]:
    """Return the numbers of the shared games of one kind that a player has had."""
    query = sa.select(games.c.deal).filter_by(kind=kind).join(shared_tables)
    return set(await db.scalars(query.where(has_player(player_id))))


def has_player(player_id: int) -> sa.ColumnElement[bool]:
    """Match the tables that a player started or changed."""
    started = sa.select(shared_tables.c.game_id).filter_by(starter_id=player_id).correlate(None)
    changed = sa.select(shared_changes.c.game_id).filter_by(player_id=player_id)
    return shared_tables.c.game_id.in_(sa.union(started, changed))
