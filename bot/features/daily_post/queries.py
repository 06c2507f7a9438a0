"""Queries on the servers' daily posts."""

from datetime import date, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from bot.store.engines import Connection, insert_if_new, upsert
from bot.store.records.jobs import Job, Work
from bot.store.records.servers import Announcement, Post
from bot.store.schema import announcements, games, members, posts

_UNCONFIRMED = posts.c.message_id.is_(None) & (posts.c.digest == "")
_SENT = sa.select(posts.c.server_id, posts.c.day, posts.c.channel_id).where(
    posts.c.message_id.is_not(None)
)
_WITH_MEMBERS = _SENT.join(members, members.c.server_id == posts.c.server_id)
_NAMING = _WITH_MEMBERS.where(members.c.player_id == sa.bindparam("player"))
_NAMING_ON_DAY = _NAMING.where(posts.c.day == sa.bindparam("on"))


async def find(db: Connection, server_id: int) -> Announcement | None:
    row = (await db.execute(announcements.select().filter_by(server_id=server_id))).first()
    return None if row is None else Announcement(*row)


async def all_announcements(db: Connection, day: date) -> list[tuple[Announcement, bool]]:
    """Return every server's settings, and whether Discord has confirmed its post of this day."""
    theirs = posts.c.server_id == announcements.c.server_id
    posted = sa.exists().where(theirs, posts.c.day == day, ~_UNCONFIRMED)
    rows = await db.execute(sa.select(announcements, posted))
    return [(Announcement(*row[:-1]), row[-1]) for row in rows]


async def save(db: Connection, announcement: Announcement) -> None:
    """Store a server's settings. Which month it last crowned stays as it is."""
    settings = {name: value for name, value in vars(announcement).items() if name != "crowned"}
    await upsert(db, announcements, {"server_id": announcement.server_id}, settings)


async def change(db: Connection, server_id: int, **columns: Any) -> None:
    await db.execute(announcements.update().filter_by(server_id=server_id).values(columns))


async def find_post(db: Connection, server_id: int, day: date) -> Post | None:
    row = (await db.execute(posts.select().filter_by(server_id=server_id, day=day))).first()
    return None if row is None else Post(*row)


async def unconfirmed(
    db: Connection, server_id: int, channel_id: int, tried_since: datetime
) -> Post | None:
    """Find a recent post in this channel that Discord hasn't confirmed."""
    query = posts.select().filter_by(server_id=server_id, channel_id=channel_id)
    recent = posts.c.first_tried_at >= tried_since
    row = (await db.execute(query.where(_UNCONFIRMED, recent))).first()
    return None if row is None else Post(*row)


async def add_post(db: Connection, post: Post) -> bool:
    """Record a post, and say whether this caller was first and so is the one to send it."""
    return await insert_if_new(db, posts, vars(post))


async def change_post(db: Connection, post: Post, **columns: Any) -> None:
    this = posts.update().filter_by(server_id=post.server_id, day=post.day)
    await db.execute(this.values(columns))


async def delete_post(db: Connection, post: Post) -> None:
    await db.execute(posts.delete().filter_by(server_id=post.server_id, day=post.day))


async def delete_posts(db: Connection, before: date) -> None:
    await db.execute(posts.delete().where(posts.c.day < before))


async def edits_in(db: Connection, server_id: int, since: date = date.min) -> list[Job]:
    return await _edits(db, _SENT.where(posts.c.server_id == server_id, posts.c.day >= since))


async def edits_naming(db: Connection, player_id: int, day: date | None = None) -> list[Job]:
    """Return the jobs that edit the posts in a player's servers: all, or those of one day."""
    return await _edits(db, _NAMING_ON_DAY if day else _NAMING, player=player_id, on=day)


async def edits_naming_absent(db: Connection, seen_before: date) -> list[Job]:
    """Return the edits of posts that may name an absent member: as a winner, or a player."""
    plays = sa.exists().where(games.c.player_id == members.c.player_id, games.c.day >= seen_before)
    looks_back = posts.c.crowns.is_not(None) | (posts.c.day <= seen_before + timedelta(weeks=1))
    query = _WITH_MEMBERS.where(members.c.seen < seen_before, looks_back | plays)
    return await _edits(db, query)


async def _edits(db: Connection, query: sa.Executable, **values: Any) -> list[Job]:
    return [
        Job(Work.POST_EDIT, f"{server_id} {day}", server_id, channel_id)
        for server_id, day, channel_id in await db.execute(query, values)
    ]
