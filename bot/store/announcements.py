"""Queries on the servers' daily posts."""

from datetime import date, datetime

import sqlalchemy as sa

from bot.store.engines import Connection, insert, insert_if_new
from bot.store.records import Announcement, Post
from bot.store.schema import IS_DAILY, announcements, games, members, posts


async def find(db: Connection, server_id: int) -> Announcement | None:
    row = (await db.execute(announcements.select().filter_by(server_id=server_id))).first()
    return None if row is None else Announcement(*row)


async def save(db: Connection, announcement: Announcement) -> None:
    row = vars(announcement)
    upsert = insert(db, announcements).on_conflict_do_update(index_elements=["server_id"], set_=row)
    await db.execute(upsert, row)


async def remove(db: Connection, server_id: int) -> None:
    await db.execute(announcements.delete().filter_by(server_id=server_id))


async def due(db: Connection, day: date, hour: int, most_failures: int) -> list[Announcement]:
    """Those whose hour has come, and that have no post for the day."""
    query = announcements.select().where(
        announcements.c.hour <= hour,
        announcements.c.failures < most_failures,
        announcements.c.server_id.not_in(sa.select(posts.c.server_id).where(posts.c.day == day)),
    )
    return [Announcement(*row) for row in await db.execute(query)]


async def has_post(db: Connection, server_id: int, day: date) -> bool:
    query = posts.select().filter_by(server_id=server_id, day=day)
    return (await db.execute(query)).first() is not None


async def claim_post(db: Connection, post: Post) -> bool:
    """Record a post, and say whether this caller was first and so is the one to send it."""
    return await insert_if_new(db, posts, vars(post))


async def release_post(db: Connection, post: Post) -> None:
    await db.execute(posts.delete().filter_by(server_id=post.server_id, day=post.day))


async def claim_refresh(db: Connection, post: Post, now: datetime) -> bool:
    """Record a refresh, and say whether this caller was first and so is the one to do it."""
    unclaimed = _update(post).where(posts.c.refreshed_at == post.refreshed_at)
    return bool((await db.execute(unclaimed, {"refreshed_at": now, "stale": False})).rowcount)


async def save_post(db: Connection, post: Post) -> None:
    changes = {"message_id": post.message_id, "digest": post.digest}
    await db.execute(_update(post), changes | ({"stale": True} if post.stale else {}))


async def outdated(
    db: Connection, *, refreshed_by: datetime, since_day: date, closed_at: datetime
) -> list[Post]:
    """Posts that may show old standings and weren't refreshed after `refreshed_by`.

    From `since_day` on, a post is outdated by that day's closing, at `closed_at`. After that day,
    it is also outdated by a member's move.
    """
    # One pass over the open dailies. Asking post by post would repeat it for every server.
    latest = (
        sa.select(members.c.server_id, games.c.day, sa.func.max(games.c.touched_at).label("move"))
        .join_from(games, members, members.c.player_id == games.c.player_id)
        .where(IS_DAILY, games.c.day > since_day)
        .group_by(games.c.day, members.c.server_id)
        .subquery()
    )
    sent = posts.select().where(
        posts.c.message_id.is_not(None), posts.c.refreshed_at <= refreshed_by
    )
    played = sent.where(
        posts.c.server_id == latest.c.server_id,
        posts.c.day == latest.c.day,
        posts.c.refreshed_at <= latest.c.move,
    )
    closed = sent.where(posts.c.day >= since_day, posts.c.refreshed_at < closed_at)
    rows = await db.execute(sa.union(played, closed, sent.where(posts.c.stale)))
    return [Post(*row) for row in rows]


async def outdate_posts_naming(db: Connection, player_id: int) -> None:
    """Have every post looked at again in the servers where a player plays."""
    theirs = sa.select(members.c.server_id).where(members.c.player_id == player_id)
    await db.execute(posts.update().where(posts.c.server_id.in_(theirs)), {"stale": True})


async def forget_posts(db: Connection, before: date) -> None:
    await db.execute(posts.delete().where(posts.c.day < before))


def _update(post: Post) -> sa.Update:
    return posts.update().where(posts.c.server_id == post.server_id, posts.c.day == post.day)
