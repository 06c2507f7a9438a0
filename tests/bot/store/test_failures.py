"""What a host and a developer are told when the database, or a query, is at fault."""

import asyncio
import sqlite3
import traceback
from contextlib import aclosing, closing

import pytest
import sqlalchemy as sa

from bot.store import database, engines
from bot.store.backup.copying import back_up
from bot.store.checking import examine
from bot.store.database import Database
from bot.store.errors import Damaged, QueryFailed, StoreError, Unavailable
from bot.store.schema import players, secrets
from bot.store.upgrade import migrating, upgrade
from tests.standin.processes import until
from tests.standin.relay import Relay
from tests.support.contents import copy
from tests.support.databases import empty_postgres, pgbouncer

SECRET = "31415926535"
NAME = "Zebediah Quill"


async def execute(database, statement, **parameters):
    async with database.writing() as db:
        await db.execute(sa.text(statement), parameters)


def logged(failure):
    return "".join(traceback.format_exception(failure.value))


@pytest.fixture
async def postgres_url():
    async with empty_postgres() as url:
        yield url


@pytest.fixture
async def postgres(postgres_url):
    async with aclosing(Database(postgres_url)) as database:
        yield database


async def test_a_wrong_query_is_a_bug_that_keeps_its_cause_and_hides_its_parameters(database):
    await upgrade(database)
    with pytest.raises(QueryFailed, match="nosuch") as failure:
        await execute(database, "select nosuch from games where id = :id", id=SECRET)
    assert not isinstance(failure.value, Unavailable)
    assert isinstance(failure.value.__cause__, sa.exc.DBAPIError)
    assert SECRET not in logged(failure)


@pytest.mark.parametrize(
    "statement",
    [
        "insert into secrets (name, value) values (:secret, 'a'), (:secret, 'b')",
        "insert into secrets (name, value) values (:secret, null)",
        "insert into numbers values (:secret)",
        "insert into numbers values (cast(cast(:secret as text) as integer) / 0)",
    ],
)
async def test_a_refused_value_is_logged_with_its_statement_but_never_quoted(database, statement):
    await upgrade(database)
    await execute(database, "create table numbers (n integer not null check (n < 9))")
    with pytest.raises(QueryFailed) as failure:
        await execute(database, statement, secret=SECRET)
    assert statement[:20] in logged(failure)
    assert "in execute" in logged(failure)
    assert SECRET not in logged(failure)


async def test_a_lock_that_is_not_freed_is_an_outage(database_url, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 1)
    async with aclosing(Database(database_url)) as one, aclosing(Database(database_url)) as other:
        await assert_gives_up_on_a_lock(one, other)


async def assert_gives_up_on_a_lock(one, other):
    await upgrade(one)
    async with one.writing() as db:
        await db.execute(secrets.insert(), {"name": "held", "value": ""})
        with pytest.raises(Unavailable, match="lock"):
            await execute(other, "insert into secrets (name, value) values ('held', '')")


async def test_a_connection_that_the_server_ends_is_an_outage(postgres):
    with pytest.raises(Unavailable):
        await execute(postgres, "select pg_terminate_backend(pg_backend_pid())")
    await postgres.ping()


async def test_a_read_only_postgresql_is_not_healthy(postgres, postgres_url):
    await upgrade(postgres)
    name = sa.make_url(postgres_url).database
    await execute(postgres, f"alter database {name} set default_transaction_read_only = on")
    async with aclosing(Database(postgres_url)) as replica:
        for attempt in (replica.ping(), execute(replica, "delete from games")):
            with pytest.raises(Unavailable, match="read-only"):
                await attempt


async def set_read_only(url, setting):
    """Make new connections read-only or not. Those that are open stay as they are."""
    async with aclosing(Database(url)) as database, database.writing() as db:
        name = sa.make_url(url).database
        await db.execute(sa.text("set transaction read write"))
        await db.execute(
            sa.text(f"alter database {name} set default_transaction_read_only = {setting}")
        )


async def test_a_failover_is_an_outage_until_there_is_a_primary_again(postgres, postgres_url):
    await upgrade(postgres)
    async with (
        Relay(postgres_url) as relay,
        aclosing(Database(f"{relay.url}?target_session_attrs=read-write")) as database,
    ):
        await database.ping()
        await set_read_only(postgres_url, "on")
        relay.cut()
        relay.mend()
        with pytest.raises(Unavailable, match="target attribute"):
            await execute(database, "delete from games")
        with pytest.raises(Unavailable, match="target attribute"):
            await database.ping()
        await set_read_only(postgres_url, "off")
        await execute(database, "delete from games")


@pytest.mark.parametrize("use", [Database.ping, lambda it: execute(it, "delete from games")])
async def test_connections_to_a_server_that_is_no_longer_the_primary_are_given_up(
    postgres, postgres_url, use
):
    await upgrade(postgres)
    await set_read_only(postgres_url, "on")
    async with aclosing(Database(postgres_url)) as database:
        async with database.writing(), database.writing(), database.reading():
            await set_read_only(postgres_url, "off")
        async with database.reading():
            with pytest.raises(Unavailable, match="read-only"):
                await use(database)
        await use(database)
        async with database.reading() as db:
            assert await db.scalar(sa.text("show transaction_read_only")) == "off"


@pytest.mark.parametrize("pause", [0, 0.1])
@pytest.mark.parametrize("more", [[], ["select 1"]], ids=["commit", "statement"])
async def test_a_server_that_stops_in_the_middle_of_a_move_is_an_outage(postgres, pause, more):
    async def move():
        async with postgres.writing() as db:
            process = await db.scalar(sa.text("select pg_backend_pid()"))
            await execute(postgres, f"select pg_terminate_backend({process}, 5000)")
            await asyncio.sleep(pause)
            for statement in more:
                await db.execute(sa.text(statement))

    with pytest.raises(Unavailable):
        await move()
    await postgres.ping()


async def test_a_postgresql_that_said_it_is_full_is_not_healthy_for_a_while(postgres, monkeypatch):
    monkeypatch.setattr(database, "FULL_SECONDS", 1)
    with pytest.raises(Unavailable):
        await execute(postgres, "do $$ begin raise disk_full; end $$")
    with pytest.raises(Unavailable, match="disk is full"):
        await postgres.ping()
    await asyncio.sleep(1)
    await postgres.ping()


@pytest.mark.parametrize(("set_up", "words"), [(False, "create tables"), (True, "change")])
async def test_a_user_who_may_only_read_is_told_so(postgres, postgres_url, set_up, words):
    if set_up:
        await upgrade(postgres)
    await execute(postgres, "revoke create on schema public from public")
    async with aclosing(Database(f"{postgres_url}?role=pg_read_all_data")) as reader:
        with pytest.raises(StoreError, match=f"may not {words}"):
            await examine(reader)


async def test_a_migration_may_take_longer_than_any_other_statement(postgres_url, monkeypatch):
    monkeypatch.setattr(engines, "STATEMENT_SECONDS", 0.5)
    async with aclosing(Database(postgres_url)) as database:
        with pytest.raises(Unavailable, match="didn't answer"):
            await execute(database, "select pg_sleep(0.7)")
        async with migrating(database) as db:
            await db.execute(sa.text("select pg_sleep(0.7)"))


async def test_everything_works_through_a_pooler_in_transaction_mode(
    postgres_url, old_url, monkeypatch
):
    async def work(database, number):
        for _ in range(10):
            async with database.reading() as db:
                assert await db.scalar(sa.select(sa.literal(number) + 1)) == number + 1
            await execute(database, "update players set name = name where id = :id", id=number)

    async with pgbouncer(postgres_url) as url:
        async with aclosing(Database(url)) as one, aclosing(Database(url)) as other:
            await asyncio.gather(upgrade(one), upgrade(other))
            assert (await copy(old_url, url))["players"] == 3
            await asyncio.gather(*(work(it, n) for it in (one, other) for n in range(5)))
            await one.ping()
            async with one.reading() as db:
                assert await db.scalar(sa.text("select count(*) from pg_prepared_statements")) == 0
                assert await db.scalar(sa.text("show lock_timeout")) == "0"
        monkeypatch.setattr(engines, "PATIENCE_SECONDS", 1)
        async with aclosing(Database(url)) as one, aclosing(Database(url)) as other:
            await assert_gives_up_on_a_lock(one, other)


@pytest.mark.parametrize("part", [(0.5, 1), (0.25, 0.75), (0.98, 1), (0, 0.5)])
async def test_a_partly_zeroed_file_is_not_healthy_and_is_not_copied(old, old_url, tmp_path, part):
    async with old.writing() as db:
        await db.execute(secrets.insert(), [{"name": f"{n}", "value": ""} for n in range(2_000)])
    await old.forget_deleted()
    start, end = (int(old.file.stat().st_size * it) for it in part)
    with old.file.open("rb+") as file:
        file.seek(start)
        file.write(bytes(end - start))
    for attempt in (
        old.scan,
        old.ping,
        lambda: back_up(old, tmp_path / "copy.db"),
        lambda: copy(old_url, f"sqlite:///{tmp_path}/copy.db"),
    ):
        with pytest.raises(Damaged, match="Restore a backup"):
            await attempt()
    assert not (tmp_path / "copy.db").exists()


async def test_an_empty_file_is_not_backed_up(tmp_path):
    (file := tmp_path / "empty.db").touch()
    async with aclosing(Database(f"sqlite:///{file}")) as empty:
        with pytest.raises(StoreError, match="nothing to copy"):
            await back_up(empty, tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == [file]


def files_naming(database):
    files = database.file.parent.glob(f"{database.file.name}*")
    return [it.name for it in files if it.suffix != ".db-shm" and NAME.encode() in it.read_bytes()]


async def test_a_deleted_name_is_left_in_no_file(old):
    await execute(old, "update players set name = :name", name=NAME)
    await execute(old, "delete from players")
    assert files_naming(old) == ["old.db-wal"]
    await old.forget_deleted()
    assert files_naming(old) == []


async def test_a_long_read_delays_the_wiping_of_a_name_and_holds_up_no_writer(old):
    await execute(old, "update players set name = :name", name=NAME)
    with closing(sqlite3.connect(old.file, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM players").fetchall()
        await execute(old, "delete from players")
        await old.forget_deleted()
        async with old.writing() as db:
            await db.execute(players.delete())
        assert files_naming(old)
    await until(lambda: not files_naming(old))


async def test_no_checkpoint_runs_while_a_move_is_being_saved(old):
    await execute(old, "update players set name = :name", name=NAME)
    async with old.writing() as db:
        await db.execute(players.delete())
        forgetting = asyncio.create_task(old.forget_deleted())
        await asyncio.sleep(0.3)
        assert files_naming(old) == ["old.db-wal"]
    await forgetting
    assert files_naming(old) == []


async def test_no_checkpoint_runs_while_another_program_is_writing(old):
    await execute(old, "update players set name = :name", name=NAME)
    with closing(sqlite3.connect(old.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        await old.forget_deleted()
        assert files_naming(old) == ["old.db-wal"]
