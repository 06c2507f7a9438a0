"""Reads a player's scores, and all their games a few at a time with the moves left as text."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from bot.store.engines import Connection
from bot.store.games import unfinished_then_newest
from bot.store.records.games import Game
from bot.store.schema import games, scores
from solitaire.history import History


async def game_ids(db: Connection, player_id: int, now: datetime) -> Sequence[str]:
    query = sa.select(games.c.id).where(games.c.player_id == player_id)
    return (await db.scalars(query.order_by(*unfinished_then_newest(now)))).all()


async def with_moves(db: Connection, ids: Sequence[str]) -> list[tuple[Game, str]]:
    """Return each game with its history apart, as stored. Reading it as moves takes time."""
    others = (column for column in games.c if column is not games.c.history)
    query = sa.select(*others, sa.type_coerce(games.c.history, sa.Text).label("history"))
    rows = {
        row["id"]: row for row in (await db.execute(query.where(games.c.id.in_(ids)))).mappings()
    }
    return [
        (Game(**{**row, "history": History()}), row["history"]) for row in map(rows.get, ids) if row
    ]


async def scores_of(db: Connection, player_id: int) -> dict[str, dict[str, int]]:
    """By board, and then by span of days."""
    found: dict[str, dict[str, int]] = {}
    query = scores.select().where(scores.c.player_id == player_id)
    for row in await db.execute(query.order_by(scores.c.board, scores.c.span)):
        found.setdefault(row.board, {})[row.span] = row.score
    return found
