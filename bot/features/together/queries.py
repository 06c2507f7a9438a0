"""Queries on shared tables, other than those of a tap."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.engines import Connection
from bot.store.schema import games, shared_changes, shared_tables
from bot.store.shared_tables import SharedTable


class Part(NamedTuple):
    """What one player did at a shared table."""

    kind: Kind
    number: int
    started_at: datetime
    server_id: int | None
    channel_id: int | None
    message_id: int | None
    language: str
    started_it: bool
    changes: int


async def count_started(db: Connection, starter_id: int, since: datetime) -> int:
    theirs = (shared_tables.c.starter_id == starter_id) & (games.c.started_at > since)
    query = sa.select(sa.func.count()).select_from(shared_tables.join(games)).where(theirs)
    return (await db.execute(query)).scalar_one()


async def tables_changed_by(db: Connection, player_id: int) -> list[SharedTable]:
    theirs = sa.select(shared_changes.c.game_id).filter_by(player_id=player_id)
    rows = await db.execute(shared_tables.select().where(shared_tables.c.game_id.in_(theirs)))
    return [SharedTable(*row) for row in rows]


async def parts_of(db: Connection, player_id: int) -> list[Part]:
    made, tables = shared_changes.c, shared_tables.c
    theirs = made.player_id == player_id
    ids = sa.union(
        sa.select(made.game_id).where(theirs),
        sa.select(tables.game_id).filter_by(starter_id=player_id),
    )
    changes = sa.select(sa.func.count()).where(theirs, made.game_id == games.c.id).scalar_subquery()
    started = tables.starter_id.is_not_distinct_from(player_id)
    place = tables.server_id, tables.channel_id, tables.message_id, tables.language
    query = sa.select(games.c.kind, games.c.deal, games.c.started_at, *place, started, changes)
    query = query.join_from(games, shared_tables).where(games.c.id.in_(ids))
    return [Part(*row) for row in await db.execute(query.order_by(games.c.started_at))]
