"""Who waits for the database, in which order, and what goes on meanwhile."""

import asyncio
import os
import sqlite3
import threading
import time
from contextlib import AsyncExitStack, aclosing, closing

import pytest
import sqlalchemy as sa

from bot.store import engines, players
from bot.store.database import Database
from bot.store.errors import Unavailable
from bot.store.records.games import Player
from bot.store.upgrade import upgrade


async def test_a_newcomer_never_takes_the_connection_from_those_who_waited_for_it(tmp_path):
    served = []

    async def write(database, number):
        async with database.writing():
            served.append(number)

    async with aclosing(Database(f"sqlite:///{tmp_path}/games.db")) as database:
        await upgrade(database)
        async with asyncio.TaskGroup() as writers:
            for number in range(200):
                writers.create_task(write(database, number))
                await asyncio.sleep(0)
                time.sleep(0.001)  # noqa: ASYNC251 - a busy loop, which lets SQLite's thread finish
    assert served == list(range(200))


@pytest.mark.parametrize("way", [Database.reading, Database.writing])
async def test_waiting_too_long_for_a_connection_is_an_outage_that_passes(
    database_url, monkeypatch, way
):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 1)

    async def take_them_all(database):
        async with AsyncExitStack() as held:
            for _ in range(100):
                await held.enter_async_context(way(database))

    async with aclosing(Database(database_url)) as database:
        with pytest.raises(Unavailable, match="didn't answer"):
            await take_them_all(database)
        async with way(database) as db:
            assert await db.scalar(sa.select(1)) == 1


async def enrol(database):
    async with database.writing() as db:
        await players.add_or_lock(db, Player(1, "Ann"))


async def find(database):
    async with database.reading() as db:
        await players.find(db, 1)


async def test_a_write_waits_for_another_programs_lock_without_holding_up_the_loop(tmp_path):
    async with aclosing(Database(f"sqlite:///{tmp_path}/games.db")) as database:
        await upgrade(database)
        await enrol(database)
        with closing(sqlite3.connect(database.file, check_same_thread=False)) as other:
            other.execute("BEGIN IMMEDIATE")
            rescue = threading.Timer(4, other.rollback)  # Only a loop that is stuck needs it.
            rescue.start()
            waiting = asyncio.create_task(enrol(database))
            await asyncio.sleep(0.1)
            await find(database)
            rescue.cancel()
            assert other.in_transaction
            assert not waiting.done()
        await waiting


async def test_no_row_is_read_and_no_file_is_looked_at_on_the_loop(tmp_path, monkeypatch):
    threads, stat = [], os.stat

    def note(*_):
        threads.append(threading.current_thread())

    def noted_stat(path, **options):
        if str(tmp_path) in str(path):
            note()
        return stat(path, **options)

    async with aclosing(Database(f"sqlite:///{tmp_path}/games.db")) as database:
        await upgrade(database)
        monkeypatch.setattr(os, "stat", noted_stat)
        async with database.reading() as db:
            await db.run_sync(lambda it: it.connection.create_function("note", 1, note))
            rows = await db.execute(sa.text("select note(name) from sqlite_schema"))
            assert len(rows.all()) > 5
        await enrol(database)
        await database.ping()
        await database.forget_deleted()
    assert len(set(threads)) > 1
    assert threading.current_thread() not in threads


async def test_a_write_that_hangs_holds_up_no_read_and_is_undone_if_cancelled(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 0.5)
    hung, freed = threading.Event(), threading.Event()

    def wait():
        hung.set()
        freed.wait(10)

    async def hang(database):
        async with database.writing() as db:
            await players.add_or_lock(db, Player(2, "Bob"))
            await db.run_sync(lambda it: it.connection.create_function("hang", 0, wait))
            await db.execute(sa.text("select hang()"))

    async with aclosing(Database(f"sqlite:///{tmp_path}/games.db")) as database:
        await upgrade(database)
        hanging = asyncio.create_task(hang(database))
        await asyncio.to_thread(hung.wait)
        await find(database)
        with pytest.raises(Unavailable):
            await enrol(database)
        hanging.cancel()
        freed.set()
        await asyncio.wait([hanging], timeout=5)
        assert hanging.cancelled()
        await enrol(database)
        async with database.reading() as db:
            assert await players.find(db, 2) == (None, None)
