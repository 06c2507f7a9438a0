"""A move is saved whole and once."""

import asyncio
import sqlite3
import time
import traceback
from contextlib import aclosing, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest

from bot.kinds import Kind
from bot.store import games, players, scores
from bot.store.database import Database
from bot.store.errors import QueryFailed, Unavailable
from bot.store.records.games import Board, Game, Outcome, Player
from bot.store.schema import metadata
from bot.store.upgrade import upgrade
from solitaire.history import History

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
ANN = Player(1, "Ann")
GAME = Game("first", ANN.id, Kind.RANKED, 10**20 - 1, History(), 0, NOON.date(), NOON, NOON)
PLAYED = replace(
    GAME,
    history=History.from_text("1-f,d w-f,3-7"),
    cards_up=2,
    revision=1,
    outcome=Outcome.GAVE_UP,
    touched_at=datetime(2026, 3, 11, 0, 30, 0, 7, tzinfo=timezone(timedelta(hours=9))),
    undone=True,
    tries=2,
)


@pytest.fixture
def database_url(migrated_url):
    return migrated_url


@pytest.fixture
async def begun(database):
    async with database.writing() as db:
        await players.add_or_lock(db, ANN)
        await games.add(db, GAME)
    return database


async def stored(database):
    async with database.reading() as db:
        return await players.find_by_game(db, GAME.id, None)


async def test_a_move_is_saved_once_and_reads_back_as_it_was(begun):
    async with begun.writing() as db:
        assert [await games.advance(db, PLAYED) for _ in range(2)] == [True, False]
    async with begun.reading() as db:
        assert await games.find(db, GAME.id) == PLAYED


async def test_a_connection_that_was_used_before_sees_another_processs_move(begun, database_url):
    assert await stored(begun) == (GAME, ANN, None)
    async with aclosing(Database(database_url)) as other, other.writing() as db:
        await games.advance(db, PLAYED)
    assert await stored(begun) == (PLAYED, ANN, None)


def earning(points, player_id=ANN.id):
    return lambda db: scores.add(db, player_id, [scores.Credit(Board.POINTS, "all", points)])


async def write(database, work):
    async with database.writing() as db:
        return await work(db)


async def earned(database):
    async with database.reading() as db:
        return (await scores.of_player(db, ANN.id, "all"))[Board.POINTS]


async def test_a_refused_statement_undoes_only_its_own_move_and_quotes_no_value(begun):
    stranger = 31415926535

    async def save(db):
        await games.advance(db, PLAYED)
        await earning(500, stranger)(db)

    writes = (write(begun, it) for it in (earning(1), save, earning(2)))
    _, failure, _ = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(failure, QueryFailed)
    assert "foreign key" in str(failure).lower()
    assert str(stranger) not in "".join(traceback.format_exception(failure))
    assert (await stored(begun), await earned(begun)) == ((GAME, ANN, None), 3)


async def test_of_two_saves_of_one_move_that_wait_together_one_succeeds(begun):
    saves = (write(begun, lambda db: games.advance(db, PLAYED)) for _ in range(2))
    assert sorted(await asyncio.gather(*saves)) == [False, True]


@pytest.fixture
async def on_sqlite(tmp_path):
    async with aclosing(Database(f"sqlite:///{tmp_path}/games.db")) as database:
        await upgrade(database)
        await write(database, lambda db: players.add_or_lock(db, ANN))
        yield database


async def test_when_the_disk_fills_no_save_that_waited_is_called_saved(on_sqlite):
    async def fill(db):
        await db.exec_driver_sql("PRAGMA max_page_count = 1")
        await players.change(db, ANN.id, name="A" * 100_000)

    writes = (write(on_sqlite, it) for it in (earning(1), fill, earning(2)))
    first, failure, last = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(failure, Unavailable)
    assert "full" in str(failure)
    assert await earned(on_sqlite) == (first is None) + 2 * (last is None)


@pytest.mark.parametrize("steps", range(14))
async def test_a_save_cancelled_at_any_step_is_whole_or_nothing_and_keeps_no_lock(
    begun, database_url, steps
):
    async def save():
        async with begun.writing() as db:
            await games.advance(db, PLAYED)
            await asyncio.sleep(0)
            await earning(1_000)(db)

    saving = asyncio.create_task(save())
    for _ in range(steps):
        await asyncio.sleep(0)
        time.sleep(0.001)  # noqa: ASYNC251 - the database takes its step
    saving.cancel()
    await asyncio.wait([saving])
    async with aclosing(Database(database_url)) as other:
        for each in (other, begun):
            async with each.writing() as db:
                game, boards = await games.find(db, GAME.id), await scores.of_player(db, 1, "all")
            assert (game, boards[Board.POINTS]) in [(GAME, 0), (PLAYED, 1_000)]


async def test_a_read_waits_for_another_programs_lock_without_holding_up_the_loop(tmp_path):
    async with aclosing(Database(f"sqlite:///{tmp_path}/games.db")) as database:
        async with database.writing() as db:  # With no write-ahead log, a writer shuts out readers.
            await db.run_sync(metadata.create_all)
            await players.add_or_lock(db, ANN)
            await games.add(db, GAME)
        await stored(database)
        with closing(sqlite3.connect(database.file)) as other:
            other.execute("BEGIN EXCLUSIVE")
            reading = asyncio.create_task(stored(database))
            await asyncio.sleep(0.1)
            assert not reading.done()
        assert await reading == (GAME, ANN, None)
