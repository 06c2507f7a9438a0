"""Reads all of a player's games a few at a time, with their moves left as text."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from bot.store.conditions import unfinished_then_newest
from bot.store.engines import Connection
from bot.store.records import Game
from bot.store.schema import games
from solitaire.history import History


async def game_ids(db: Connection, player_id: int, now: datetime) -> Sequence[str]:
    query = sa.select(games.c.id).where(games.c.player_id == player_id)
    return (await db.scalars(query.order_by(*unfinished_then_newest(now)))).all()


async def with_moves(db: Connection, ids: Sequence[str]) -> list[tuple[Game, str]]:
    """Each game without its history, and its moves. Reading them as moves is what takes time."""
    others = (column for column in games.c if column is not games.c.history)
    query = sa.select(*others, sa.type_coerce(games.c.history, sa.Text).label("history"))
    rows = {
        row["id"]: row for row in (await db.execute(query.where(games.c.id.in_(ids)))).mappings()
    }
    return [
        (Game(**{**row, "history": History()}), row["history"].replace(",", " ").strip())
        for row in map(rows.get, ids)
        if row
    ]
