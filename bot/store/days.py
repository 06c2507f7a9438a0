"""Queries on each day's cards, closing time and service, on spent attempts, and on secrets."""

from dataclasses import astuple
from datetime import date, datetime

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.engines import Connection, insert_if_new
from bot.store.records.games import DaysGame
from bot.store.schema import dailies, days, puzzles, secrets, served_days, spent_attempts

_CARDS = {
    Kind.DAILY: sa.select(dailies.c.deal, dailies.c.difficulty),
    Kind.PUZZLE: sa.select(puzzles.c.number, puzzles.c.difficulty, puzzles.c.par),
}
_DAY = {Kind.DAILY: dailies.c.day, Kind.PUZZLE: puzzles.c.day}


async def game_of(db: Connection, kind: Kind, day: date) -> DaysGame | None:
    """Return a day's deal or its puzzle, if that has been chosen."""
    row = (await db.execute(_CARDS[kind].where(_DAY[kind] == day))).first()
    return None if row is None else DaysGame(*row)


async def settle_game(db: Connection, kind: Kind, day: date, proposed: DaysGame) -> None:
    """Store a day's deal or its puzzle, unless it has one."""
    columns = _CARDS[kind].selected_columns.keys()
    row = dict(zip(columns, astuple(proposed), strict=False))  # A deal has no par.
    await insert_if_new(db, _DAY[kind].table, row | {"day": day})


async def dealt(db: Connection, kind: Kind, first: date, last: date) -> list[date]:
    """Return the days from `first` to `last` that have a game of this kind, newest first."""
    day = _DAY[kind]
    return list(
        await db.scalars(sa.select(day).where(day.between(first, last)).order_by(day.desc()))
    )


async def first_dealt(db: Connection, kind: Kind) -> date | None:
    first: date | None = await db.scalar(sa.select(sa.func.min(_DAY[kind])))
    return first


async def closings(db: Connection) -> dict[date, datetime]:
    return {row.day: row.closes_at for row in await db.execute(days.select())}


async def settle_closing(db: Connection, day: date, proposed: datetime) -> datetime:
    """Store a day's closing time unless it has one, and return the one that stands."""
    await insert_if_new(db, days, {"day": day, "closes_at": proposed})
    return await db.scalar(sa.select(days.c.closes_at).filter_by(day=day)) or proposed


async def served(db: Connection, since: date = date.min) -> set[date]:
    """Return the days on which the bot served. On any other it was down."""
    query = sa.select(served_days.c.day).where(served_days.c.day >= since, ~served_days.c.lost)
    return set(await db.scalars(query))


async def mark_served(db: Connection, day: date) -> None:
    await insert_if_new(db, served_days, {"day": day, "lost": False})


async def mark_down(db: Connection, today: date) -> None:
    """After a restore, make the days from the backup's last to today days when the bot was down."""
    last = sa.select(sa.func.max(served_days.c.day)).scalar_subquery()
    await db.execute(served_days.update().where(served_days.c.day == last).values(lost=True))
    await insert_if_new(db, served_days, {"day": today, "lost": True})


async def is_lost(db: Connection, day: date) -> bool:
    """Whether a restore may have lost attempts at a day's games, which then take no more."""
    return bool(await db.scalar(sa.select(served_days.c.lost).filter_by(day=day)))


async def settle_secret(db: Connection, name: str, proposed: str) -> str:
    """Store a secret unless there is one of that name, and return the one that stands."""
    await insert_if_new(db, secrets, {"name": name, "value": proposed})
    return await db.scalar(sa.select(secrets.c.value).where(secrets.c.name == name)) or proposed


async def mark_spent(db: Connection, day: date, mark: str) -> None:
    await insert_if_new(db, spent_attempts, {"day": day, "mark": mark})


async def is_spent(db: Connection, mark: str) -> bool:
    query = spent_attempts.select().filter_by(mark=mark)
    return (await db.execute(query)).first() is not None


async def forget_spent(db: Connection, through: date) -> None:
    await db.execute(spent_attempts.delete().where(spent_attempts.c.day <= through))
