"""Reads what an export holds. Ids are read as text, since JSON's numbers would round them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.features.together.queries import has_player
from bot.store.engines import Connection
from bot.store.games import selected, unfinished_then_newest
from bot.store.records.games import Game
from bot.store.schema import (
    champion_roles,
    exclusions,
    games,
    role_holders,
    scores,
    shared_changes,
    shared_tables,
)


async def game_ids(db: Connection, player_id: int, now: datetime) -> Sequence[str]:
    query = sa.select(games.c.id).where(games.c.player_id == player_id)
    return (await db.scalars(query.order_by(*unfinished_then_newest(now)))).all()


async def find_games(db: Connection, ids: Sequence[str]) -> list[Game]:
    """Return those of the games that are still stored, in the order of their ids."""
    found = await selected(db, games.select().where(games.c.id.in_(ids)))
    return sorted(found, key=lambda game: ids.index(game.id))


async def scores_of(db: Connection, player_id: int) -> dict[str, dict[str, int]]:
    """Return a player's scores by board, and then by span of days."""
    found: dict[str, dict[str, int]] = {}
    query = scores.select().where(scores.c.player_id == player_id)
    for row in await db.execute(query.order_by(scores.c.board, scores.c.span)):
        found.setdefault(row.board, {})[row.span] = row.score
    return found


async def shared_tables_of(db: Connection, player_id: int) -> list[dict[str, Any]]:
    """Return what a player did at each shared table."""
    table = shared_tables.c
    changes = sa.select(sa.func.count()).select_from(shared_changes)
    changes = changes.filter_by(player_id=player_id, game_id=games.c.id)
    query = sa.select(
        games.c.kind,
        *_as_text(deal=games.c.deal),
        games.c.started_at,
        *_as_text(server=table.server_id, channel=table.channel_id, message=table.message_id),
        table.language,
        table.starter_id.is_not_distinct_from(player_id).label("started_it"),
        changes.scalar_subquery().label("changes"),
    ).join_from(games, shared_tables)
    return await _rows(db, query.where(has_player(player_id)).order_by(games.c.started_at))


async def in_server_settings(db: Connection, player_id: int) -> dict[str, object]:
    """Return what servers' settings hold about a player."""

    def roles(table: sa.Table, **whose: int) -> sa.Executable:
        query = sa.select(*_as_text(server=table.c.server_id, role=table.c.role_id))
        return query.select_from(table).filter_by(**whose).order_by(table.c.server_id)

    excluding = sa.select(exclusions.c.server_id).filter_by(player_id=player_id)
    return {
        "excluded_from": [str(it) for it in sorted(await db.scalars(excluding))],
        "champion_roles_held": await _rows(db, roles(role_holders, user_id=player_id)),
        "champion_roles_chosen": await _rows(db, roles(champion_roles, chosen_by=player_id)),
    }


def _as_text(**columns: sa.ColumnElement[Any]) -> list[sa.Label[str]]:
    return [sa.cast(column, sa.Text).label(name) for name, column in columns.items()]


async def _rows(db: Connection, query: sa.Executable) -> list[dict[str, Any]]:
    return [dict(row) for row in (await db.execute(query)).mappings()]
