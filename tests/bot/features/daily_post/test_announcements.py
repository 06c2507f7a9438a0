"""Marking many posts at once."""

import asyncio
from contextlib import aclosing
from datetime import UTC, date, datetime, timedelta
from itertools import product
from random import Random

import pytest
import sqlalchemy as sa

from bot.features.daily_post import queries as daily_post_queries
from bot.store.database import Database
from bot.store.records.servers import Post
from bot.store.schema import posts
from bot.store.upgrade import upgrade
from tests.support.databases import empty_postgres

KEYS = list(product(range(1, 1_301), (date(2026, 3, 9), date(2026, 3, 10))))


async def add(database, keys):
    now = datetime(2026, 3, 10, 12, tzinfo=UTC)
    async with database.writing() as db:
        await db.execute(posts.insert(), [vars(Post(*key, 1, now)) for key in keys])


@pytest.fixture
async def posted(room):
    database = room.services.database
    await add(database, reversed(KEYS))
    return database


async def outdate(database, keys):
    async with database.writing() as db:
        await daily_post_queries.outdate(db, keys)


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


async def test_postgresql_reads_each_post_only_a_few_times_on_a_day_that_its_statistics_lack():
    today, servers = date(2026, 3, 11), Random(1).sample(range(1, 2_001), 2_000)
    rows_read = sa.text(
        "select seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables where relname = 'posts'"
    )
    async with empty_postgres() as url, aclosing(Database(url)) as database:
        await upgrade(database)
        for days in range(30, 0, -1):
            await add(database, product(servers, [today - timedelta(days)]))
        async with database.reading() as db:
            await db.execute(sa.text("vacuum analyze posts"))
        await add(database, product(servers, [today]))
        async with database.writing() as db:
            before = await db.scalar(rows_read)
            await daily_post_queries.outdate(db, product([max(servers)], [today]))
            assert 0 < await db.scalar(rows_read) - before <= 3 * len(servers)
