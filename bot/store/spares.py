"""Queries on the spare cards."""

from collections import Counter

import sqlalchemy as sa

from bot.store.engines import Connection, insert_if_new
from bot.store.records.games import Sort, Spare
from bot.store.schema import spare_cards


async def add(db: Connection, sort: Sort, spare: Spare) -> None:
    row = {"kind": sort.cards, "difficulty": sort.difficulty, **vars(spare)}
    await insert_if_new(db, spare_cards, row)


async def take(db: Connection, sort: Sort) -> Spare | None:
    """Remove a spare and return it. One that another transaction is taking is passed over."""
    query = sa.select(spare_cards.c.number, spare_cards.c.par)
    query = query.filter_by(kind=sort.cards, difficulty=sort.difficulty).limit(1)
    if (row := (await db.execute(query.with_for_update(skip_locked=True))).first()) is None:
        return None
    await db.execute(spare_cards.delete().filter_by(kind=sort.cards, number=row.number))
    return Spare(*row)


async def count(db: Connection) -> Counter[Sort]:
    rows = await db.execute(sa.select(spare_cards.c.kind, spare_cards.c.difficulty))
    return Counter(Sort(*row) for row in rows)
