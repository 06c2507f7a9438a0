"""Queries on the servers' daily posts."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.kinds import Scoring, kinds_scoring
from bot.store.engines import Connection, insert, insert_if_new, lock_rows
from bot.store.records.servers import Announcement, Post, PostAddress
from bot.store.schema import CLOSES, announcements, games, members, post_checks, posts, puzzles

PostKey = tuple[int, date]
"""A server and a day."""

# Not `~stale`, which would lead SQLite to walk that index through every post.
_UNMARKED = posts.c.stale.is_not(True)
_SENT = posts.c.message_id.is_not(None)
_MARKED_AT_ONCE = 1_000
_NAMED = posts.c.day == sa.bindparam("of"), posts.c.server_id.in_(sa.bindparam("servers"))
_LOCK = sa.select(posts.c.server_id).where(*_NAMED).order_by(posts.c.server_id).with_for_update()
_MARK = posts.update().where(*_NAMED).values(stale=True)


class Played(NamedTuple):
    """A post, and the latest move in its day's games by a member of its server."""

    server_id: int
    day: date
    refreshed_at: datetime
    moved_at: datetime


async def find(db: Connection, server_id: int) -> Announcement | None:
    row = (await db.execute(announcements.select().filter_by(server_id=server_id))).first()
    return None if row is None else Announcement(*row)


async def save(db: Connection, announcement: Announcement) -> None:
    row = vars(announcement)
    upsert = insert(db, announcements).on_conflict_do_update(index_elements=["server_id"], set_=row)
    await db.execute(upsert, row)


async def change(db: Connection, server_id: int, **columns: Any) -> bool:
    """Change these values, and say whether the row exists. Unlike `save`, it leaves the rest."""
    update = announcements.update().where(announcements.c.server_id == server_id)
    return bool((await db.execute(update, columns)).rowcount)


async def due(
    db: Connection, day: date, hours: Collection[int], most_failures: int
) -> list[Announcement]:
    """Find the servers set for one of these hours that had no post and no refusal that day."""
    query = announcements.select().where(
        ~announcements.c.off,
        announcements.c.hour.in_(hours),
        announcements.c.failures < most_failures,
        announcements.c.refused_on.is_distinct_from(day),
        announcements.c.server_id.not_in(sa.select(posts.c.server_id).where(posts.c.day == day)),
    )
    return [Announcement(*row) for row in await db.execute(query)]


async def find_post(db: Connection, server_id: int, day: date) -> Post | None:
    row = (await db.execute(posts.select().filter_by(server_id=server_id, day=day))).first()
    return None if row is None else Post(*row)


async def has_puzzle(db: Connection, day: date) -> bool:
    return await db.scalar(sa.select(puzzles.c.day).filter_by(day=day)) is not None


async def servers_posted_in(db: Connection, server_ids: Collection[int], day: date) -> set[int]:
    query = sa.select(posts.c.server_id).where(posts.c.server_id.in_(server_ids))
    return set(await db.scalars(query.where(posts.c.day == day, _SENT)))


async def claim_post(db: Connection, post: Post) -> bool:
    """Record a post, and say whether this caller was first and so is the one to send it."""
    return await insert_if_new(db, posts, vars(post))


async def release_post(db: Connection, post: Post) -> None:
    await db.execute(posts.delete().filter_by(server_id=post.server_id, day=post.day))


async def unconfirmed(db: Connection, now: datetime, first_tried_after: datetime) -> list[Post]:
    """Posts that Discord hasn't confirmed, and that are due to be sent again."""
    recent = posts.c.refreshed_at.between(first_tried_after, now)
    query = posts.select().where(posts.c.retry_at <= now, posts.c.message_id.is_(None), recent)
    return [Post(*row) for row in await db.execute(query)]


async def claim_resend(db: Connection, post: Post, until: datetime) -> bool:
    """Record another try, and say whether this caller was first and so is the one to make it."""
    unclaimed = _update(post).where(posts.c.retry_at == post.retry_at)
    return bool((await db.execute(unclaimed.values(retry_at=until))).rowcount)


async def claim_refresh(db: Connection, post: Post, now: datetime, until: datetime) -> bool:
    """Record a refresh, and say whether this caller was first and so is the one to do it."""
    unclaimed = _update(post).where(posts.c.refreshed_at == post.refreshed_at)
    claim = {"refreshed_at": now, "stale": False, "retry_at": until}
    return bool((await db.execute(unclaimed, claim)).rowcount)


async def save_post(db: Connection, post: Post) -> None:
    """Store the outcome of a request. A mark that `outdate` has made meanwhile stays."""
    outcome = ("message_id", "digest", "retry_at", "refusals")
    await db.execute(_update(post), {name: getattr(post, name) for name in outcome})


async def outdated(
    db: Connection, *, now: datetime, refreshed_by: datetime, since_day: date, closed_at: datetime
) -> list[PostAddress]:
    """Find the posts that may show old standings and weren't refreshed after `refreshed_by`.

    They are those marked by `outdate` and, from `since_day` on, those last refreshed before that
    day's closing, at `closed_at`. One whose last edit failed comes at its `retry_at` instead.
    """
    addresses = sa.select(posts.c.server_id, posts.c.day, posts.c.channel_id)
    sent = addresses.where(_SENT, posts.c.retry_at.is_(None))
    rested = posts.c.refreshed_at <= refreshed_by
    # Given the days and only the earlier bound, the index leads straight to these posts.
    days = since_day, since_day + timedelta(days=1)  # No later day's post is as old as the closing.
    old = posts.c.refreshed_at < closed_at if closed_at <= refreshed_by else rested
    closed = sent.where(posts.c.day.in_(days), old, _UNMARKED)
    failed = addresses.where(_SENT, posts.c.retry_at <= now)
    rows = await db.execute(sa.union_all(closed, sent.where(posts.c.stale, rested), failed))
    return [*map(PostAddress._make, rows.all())]


async def played_since(db: Connection, since: datetime) -> list[Played]:
    """The posts, not yet marked, whose daily or puzzle a member has played since then."""
    posted = games.c.kind.in_(kinds_scoring(Scoring.DAILY) + kinds_scoring(Scoring.STARS))
    latest = (
        sa.select(members.c.server_id, games.c.day, sa.func.max(games.c.touched_at).label("move"))
        .join_from(games, members, members.c.player_id == games.c.player_id)
        .where(CLOSES, games.c.touched_at >= since, posted)
        .group_by(games.c.day, members.c.server_id)
        .subquery()
    )
    theirs = (posts.c.server_id == latest.c.server_id) & (posts.c.day == latest.c.day)
    query = sa.select(posts.c.server_id, posts.c.day, posts.c.refreshed_at, latest.c.move)
    return [
        Played(*row)
        for row in await db.execute(query.join_from(latest, posts, theirs).where(_UNMARKED))
    ]


async def posts_between(db: Connection, first: date, last: date) -> list[PostKey]:
    query = sa.select(posts.c.server_id, posts.c.day).where(posts.c.day.between(first, last))
    return [(server_id, day) for server_id, day in await db.execute(query)]


async def outdate(db: Connection, keys: Iterable[PostKey]) -> None:
    """Have these posts looked at again, where they exist."""
    # Rows are locked in one order everywhere, so that two transactions can't deadlock.
    for day, its_keys in groupby(sorted(keys, key=itemgetter(1, 0)), itemgetter(1)):
        while server_ids := [server_id for server_id, _ in islice(its_keys, _MARKED_AT_ONCE)]:
            named = {"of": day, "servers": server_ids}
            # Not as a subquery, which PostgreSQL would run again for each post of a new day.
            await lock_rows(db, _LOCK, named)
            await db.execute(_MARK, named)


async def outdate_posts_in(db: Connection, server_ids: Collection[int]) -> None:
    query = sa.select(posts.c.server_id, posts.c.day).where(posts.c.server_id.in_(server_ids))
    await outdate(db, [(server_id, day) for server_id, day in await db.execute(query)])


async def outdate_posts_naming(db: Connection, player_id: int) -> None:
    """Have every post looked at again in the servers where a player plays."""
    theirs = sa.select(members.c.server_id).where(members.c.player_id == player_id)
    await outdate_posts_in(db, list(await db.scalars(theirs)))


async def outdate_posts_naming_absent(db: Connection, seen_before: date) -> None:
    """Mark the posts that may name an absent member: a champion, or one who plays elsewhere."""
    plays = sa.exists().where(games.c.player_id == members.c.player_id, games.c.day >= seen_before)
    query = (
        sa.select(posts.c.server_id, posts.c.day)
        .join_from(members, posts, posts.c.server_id == members.c.server_id)
        .where(members.c.seen < seen_before, posts.c.crowns.is_not(None) | plays)
    )
    await outdate(db, {(server_id, day) for server_id, day in await db.execute(query)})


async def checked_at(db: Connection) -> datetime | None:
    when: datetime | None = await db.scalar(sa.select(post_checks.c.checked_at))
    return when


async def set_checked_at(db: Connection, when: datetime) -> None:
    row = {"id": 1, "checked_at": when}
    upsert = insert(db, post_checks).on_conflict_do_update(index_elements=["id"], set_=row)
    await db.execute(upsert, row)


async def forget_posts(db: Connection, before: date) -> None:
    await db.execute(posts.delete().where(posts.c.day < before))


def _update(post: Post) -> sa.Update:
    return posts.update().where(posts.c.server_id == post.server_id, posts.c.day == post.day)
