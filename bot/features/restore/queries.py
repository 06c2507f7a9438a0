"""The changes that make a backup safe to serve. `service` says why each is made."""

from datetime import date, datetime

import sqlalchemy as sa

from bot.kinds import Kind, Secrecy
from bot.store.engines import Connection
from bot.store.records.games import Outcome
from bot.store.records.jobs import Work
from bot.store.schema import announcements, challenges, games, jobs, players, spare_cards

_UNFINISHED = games.c.outcome.is_(None)


async def player_ids(db: Connection) -> set[int]:
    """Return everyone who can delete their data: players, and rivals who never played."""
    rivals = sa.select(challenges.c.rival_id)
    return set(filter(None, await db.scalars(sa.union(sa.select(players.c.id), rivals))))


async def skip_revisions(db: Connection, skipped: int) -> None:
    """Raise the revision of each game that can still change. Undo reopens a finished one."""
    reopens = games.c.kind.in_([kind for kind in Kind if kind.rules.undo])
    can_change = games.update().where(_UNFINISHED | reopens)
    await db.execute(can_change.values(revision=games.c.revision + skipped))


async def make_ranked_practice(db: Connection) -> int:
    """Turn unfinished ranked games into practice, and count them."""
    unfinished = _unfinished(Secrecy.UNTIL_OVER)
    return (await db.execute(unfinished.values(kind=Kind.PRACTICE))).rowcount


async def end_open_games(db: Connection, now: datetime) -> int:
    """End the unfinished games that have yet to close, and count them. Their deals stay secret."""
    still_open = _unfinished(Secrecy.UNTIL_CLOSED).where(games.c.closes_at > now)
    return (await db.execute(still_open.values(outcome=Outcome.CLOSED))).rowcount


async def discard_spares(db: Connection) -> None:
    await db.execute(spare_cards.delete())


async def skip_messages(db: Connection, today: date, last_month: date) -> None:
    """Send nothing that is due: no winner, no post today, and none of last month's champions."""
    await db.execute(jobs.delete().where(jobs.c.work.in_([it for it in Work if it.sends])))
    await db.execute(announcements.update().values(refused_on=today, crowned=last_month))


def _unfinished(secrecy: Secrecy) -> sa.Update:
    kinds = [kind for kind in Kind if kind.rules.secrecy is secrecy]
    return games.update().where(_UNFINISHED, games.c.kind.in_(kinds))
