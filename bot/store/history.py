"""A player's games as History lists them."""

from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.store.conditions import IS_LESSON, table_of, unfinished_then_newest
from bot.store.engines import Connection
from bot.store.records import Game, Kind, Outcome
from bot.store.schema import games

# A copy begins with moves, so only its revision tells whether it was played. Giving up raises that.
_UNPLAYED_PRACTICE = games.c.kind.in_([kind for kind in Kind if kind.rules.undo]) & (
    games.c.revision == sa.case((games.c.outcome == Outcome.GAVE_UP, 1), else_=0)
)


class Source(NamedTuple):
    """The game that a practice copy came from."""

    kind: Kind
    day: date


async def page(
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


async def count(db: Connection, player_id: int) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id, ~IS_LESSON)
    return (await db.execute(query)).scalar_one()
