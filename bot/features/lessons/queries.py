"""Queries on lessons."""

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.engines import Connection
from bot.store.records.games import Outcome
from bot.store.schema import games


async def passed(db: Connection, player_id: int) -> set[int]:
    """Return the numbers of the lessons that a player has won."""
    won = {"player_id": player_id, "kind": Kind.LESSON, "outcome": Outcome.WON}
    return set(await db.scalars(sa.select(games.c.deal).filter_by(**won)))
