"""Queries on the spare cards, which wait for a challenge."""

from collections import Counter

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.engines import Connection, insert_if_new
from bot.store.records.challenges import Spare
from bot.store.schema import spare_cards
from solitaire.solver import Difficulty


async def add(db: Connection, kind: Kind, difficulty: Difficulty, spare: Spare) -> None:
    await insert_if_new(db, spare_cards, {"kind": kind, "difficulty": difficulty, **vars(spare)})


async def take(db: Connection, kind: Kind, difficulty: Difficulty) -> Spare | None:
    """Remove a spare and return it. One that another transaction is taking is passed over."""
    query = sa.select(spare_cards.c.number, spare_cards.c.par)
    query = query.filter_by(kind=kind, difficulty=difficulty).limit(1)
    if (row := (await db.execute(query.with_for_update(skip_locked=True))).first()) is None:
        return None
    await db.execute(spare_cards.delete().filter_by(kind=kind, number=row.number))
    return Spare(*row)


async def count(db: Connection) -> Counter[tuple[Kind, Difficulty]]:
    rows = await db.execute(sa.select(spare_cards.c.kind, spare_cards.c.difficulty))
    return Counter((kind, difficulty) for kind, difficulty in rows)
