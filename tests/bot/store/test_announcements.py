"""Marking many posts at once."""

import asyncio
from datetime import UTC, date, datetime
from itertools import product

import pytest
import sqlalchemy as sa

from bot.store import announcements
from bot.store.records import Post
from bot.store.schema import posts
from bot.store.upgrade import upgrade

KEYS = list(product(range(1, 1_301), (date(2026, 3, 9), date(2026, 3, 10))))


@pytest.fixture
async def posted(database):
    await upgrade(database)
    now = datetime(2026, 3, 10, 12, tzinfo=UTC)
    async with database.writing() as db:
        await db.execute(posts.insert(), [vars(Post(*key, 1, now)) for key in reversed(KEYS)])
    return database


async def outdate(database, keys):
    async with database.writing() as db:
        await announcements.outdate(db, keys)


async def marked(database):
    async with database.reading() as db:
        query = sa.select(posts.c.server_id, posts.c.day).where(posts.c.stale)
        return sorted(map(tuple, await db.execute(query)))


async def test_just_the_posts_named_are_marked_however_many_they_are(posted):
    named = [key for index, key in enumerate(KEYS) if index % 7]
    await outdate(posted, [*named, (9_999, date(2026, 3, 10))])
    assert await marked(posted) == named


async def test_transactions_that_mark_the_same_posts_do_not_deadlock(posted):
    await asyncio.gather(*(outdate(posted, KEYS[::step]) for step in (1, -1, 3, -5)))
    assert await marked(posted) == KEYS
