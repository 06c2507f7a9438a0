"""Queries on the scheduler's jobs. A feature calls `mark`, and the scheduler does the rest."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.store.engines import Connection
from bot.store.records.jobs import Job, Work
from bot.store.schema import jobs

_THIS = (jobs.c.work == sa.bindparam("of_work")) & (jobs.c.key == sa.bindparam("of_key"))
_NOW = sa.bindparam("now", type_=jobs.c.due_at.type)
_READY = (jobs.c.due_at <= _NOW) & (sa.func.coalesce(jobs.c.not_before, _NOW) <= _NOW)
_KINDS_DUE = sa.select(jobs.c.work).where(jobs.c.work.in_(Work), _READY).distinct()
_DUE = (
    sa.select(*(jobs.c[name] for name in Job._fields))
    .where(
        jobs.c.work == sa.bindparam("of_work"),
        _READY,
        jobs.c.channel_id.not_in(sa.bindparam("busy")),
        (jobs.c.server_id // (1 << 22) % sa.bindparam("shard_count")).in_(
            sa.bindparam("shard_ids")
        ),
    )
    .order_by(jobs.c.tries.desc(), jobs.c.due_at)  # A second try may have little time left.
    .limit(sa.bindparam("most"))
)
_CLAIM = (
    jobs.update()
    .where(_THIS, _READY)
    .values(claimed_at=_NOW, tries=jobs.c.tries + 1)
    .returning(jobs.c.tries)
)
# As text, because both databases take the same words, and many taps run it.
_MARK = sa.text(
    "INSERT INTO jobs (work, key, server_id, channel_id, due_at)"
    " VALUES (:work, :key, :server_id, :channel_id, :due_at)"
    " ON CONFLICT (work, key) DO UPDATE SET channel_id = excluded.channel_id, claimed_at = NULL,"
    " due_at = CASE WHEN jobs.due_at < excluded.due_at THEN jobs.due_at ELSE excluded.due_at END"
).bindparams(sa.bindparam("due_at", type_=jobs.c.due_at.type))
_STILL_CLAIMED = _THIS & (jobs.c.claimed_at == sa.bindparam("claim"))


class Claim(NamedTuple):
    """A job that one process has taken on."""

    job: Job
    at: datetime
    tries: int
    """How many there have been since it last succeeded, this one included."""


async def mark(db: Connection, to_do: Iterable[Job], due_at: datetime) -> None:
    """Have jobs done by a time. Call it late in the transaction that makes them needed.

    A job that is due sooner stays so, and one that is under way is done again afterwards.
    """
    # In one order everywhere, so that two transactions can't deadlock.
    if rows := [job._asdict() | {"due_at": due_at} for job in sorted(set(to_do))]:
        await db.execute(_MARK, rows)


async def drop(db: Connection, job: Job) -> None:
    """Forget a job that is no longer needed, as when a tap's answer has done its work."""
    await db.execute(jobs.delete().where(_THIS), _naming(job))


async def marked_again(db: Connection, job: Job) -> bool:
    """Say whether a job under way has been marked since it began. No mark gets in before commit."""
    claim = sa.select(jobs.c.claimed_at).where(_THIS).with_for_update()
    return await db.scalar(claim, _naming(job)) is None


async def servers_with(db: Connection, work: Work) -> set[int]:
    return set(await db.scalars(sa.select(jobs.c.server_id).filter_by(work=work)))


async def kinds_due(db: Connection, now: datetime) -> set[Work]:
    return set(await db.scalars(_KINDS_DUE, {"now": now}))


async def due(
    db: Connection,
    work: Work,
    now: datetime,
    shard_count: int,
    shard_ids: Collection[int],
    busy_channels: Collection[int],
    most: int,
) -> list[Job]:
    """Find jobs of one kind that can begin, on these shards and outside the busy channels."""
    shards = {"shard_count": shard_count, "shard_ids": list(shard_ids)}
    wanted = {"of_work": work, "now": now, "busy": list(busy_channels), "most": most}
    return [Job(*row) for row in await db.execute(_DUE, wanted | shards)]


async def claim(db: Connection, job: Job, now: datetime, until: datetime) -> Claim | None:
    """Take on a job that is due. Only the first to ask gets it."""
    tries = await db.scalar(_CLAIM, _naming(job) | {"now": now, "not_before": until})
    return Claim(job, now, tries) if tries else None


async def finish(
    db: Connection, claim: Claim, again_at: datetime | None, not_before: datetime
) -> None:
    """Record that a job is done, and when it is next due. One marked meanwhile stays due."""
    named = _naming(claim.job)
    end = jobs.update().values(due_at=again_at) if again_at else jobs.delete()
    if not (await db.execute(end.where(_STILL_CLAIMED), named | {"claim": claim.at})).rowcount:
        await mark(db, [claim.job], claim.at)  # Also if it was dropped: ours may be the last edit.
    elif not again_at:
        return
    await db.execute(jobs.update().where(_THIS), named | {"not_before": not_before, "tries": 0})


async def postpone(db: Connection, job: Job, until: datetime, channel_until: datetime) -> None:
    """Put off a job that failed, and those of its kind in its channel, which would fail too."""
    await db.execute(jobs.update().where(_THIS), _naming(job) | {"not_before": until})
    alike = (
        sa.select(jobs.c.key)
        .filter_by(work=job.work, channel_id=job.channel_id)
        .where(jobs.c.not_before.is_(None) | (jobs.c.not_before < channel_until))
        .with_for_update(skip_locked=True)  # To wait for a second row could deadlock.
    )
    others = jobs.update().where(jobs.c.work == job.work, jobs.c.key.in_(alike))
    await db.execute(others.values(not_before=channel_until))


def _naming(job: Job) -> dict[str, object]:
    return {"of_work": job.work, "of_key": job.key}
