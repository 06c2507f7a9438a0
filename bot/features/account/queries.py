"""Reads a player's scores, and all their games a few at a time."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from bot.store.engines import Connection
from bot.store.games import unfinished_then_newest
from bot.store.records.games import Game
from bot.store.schema import games, scores


async def game_ids(db: Connection, player_id: int, now: datetime) -> Sequence[str]:
    query = sa.select(games.c.id).where(games.c.player_id == player_id)
    return (await db.scalars(query.order_by(*unfinished_then_newest(now)))).all()


async def find_games(db: Connection, ids: Sequence[str]) -> list[Game]:
    """Return those of the games that are still stored, in the order of their ids."""
    rows = await db.execute(games.select().where(games.c.id.in_(ids)))
    return sorted((Game(**row) for row in rows.mappings()), key=lambda game: ids.index(game.id))


async def scores_of(db: Connection, player_id: int) -> dict[str, dict[str, int]]:
    """Return a player's scores by board, and then by span of days."""
    found: dict[str, dict[str, int]] = {}
    query = scores.select().where(scores.c.player_id == player_id)
    for row in await db.execute(query.order_by(scores.c.board, scores.c.span)):
        found.setdefault(row.board, {})[row.span] = row.score
    return found
