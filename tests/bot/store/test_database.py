import asyncio
from contextlib import aclosing
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
import sqlalchemy as sa

from bot.kinds import Kind
from bot.store import games, players
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.records.games import Game, Outcome, Player
from bot.store.upgrade import upgrade
from solitaire.history import History
from tests.support.databases import empty_postgres

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
RANKED = Game("first", 1, Kind.RANKED, 10**20 - 1, History(), 0, NOON.date(), NOON, NOON)
DAILY = replace(RANKED, kind=Kind.DAILY)
PRACTICE = replace(RANKED, kind=Kind.PRACTICE)


@pytest.fixture
def database_url(migrated_url):
    return migrated_url


async def add(database, first, second):
    async with database.writing() as db:
        await players.add_or_lock(db, Player(1, "Ann"))
        await players.add_or_lock(db, Player(2, "Bob"))
        await games.add(db, first)
        await games.add(db, replace(second, id="second"))


@pytest.mark.parametrize(
    ("first", "second", "constraint"),
    [
        (RANKED, RANKED, "unique"),
        (DAILY, DAILY, "unique"),
        (replace(DAILY, outcome=Outcome.GAVE_UP), DAILY, "unique"),
        (RANKED, replace(RANKED, player_id=3), "foreign key"),
    ],
    ids=["second ranked game", "second attempt", "attempt after giving up", "no such player"],
)
async def test_the_database_itself_refuses_a_game_without_quoting_its_deal(
    database, first, second, constraint
):
    with pytest.raises(StoreError, match=f"(?i){constraint} constraint") as refusal:
        await add(database, first, second)
    assert str(first.deal) not in str(refusal.value)
    async with database.reading() as db:
        assert await games.find(db, first.id) is None


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (replace(RANKED, outcome=Outcome.DEAD), RANKED),
        (RANKED, replace(RANKED, player_id=2)),
        (RANKED, DAILY),
        (DAILY, replace(DAILY, day=date(2026, 3, 11))),
        (DAILY, replace(DAILY, player_id=2)),
        (PRACTICE, PRACTICE),
    ],
)
async def test_games_that_may_stand_together_come_back_as_they_went_in(database, first, second):
    await add(database, first, second)
    async with database.reading() as db:
        assert await games.find(db, "first") == first
        assert await games.find(db, "second") == replace(second, id="second")


async def test_sqlite_runs_with_wal_foreign_keys_and_full_sync(tmp_path):
    wanted = {"journal_mode": "wal", "foreign_keys": 1, "synchronous": 2, "secure_delete": 1}
    async with aclosing(Database(f"sqlite:///{tmp_path}/new.db")) as database:
        await upgrade(database)
        for connection in (database.reading(), database.writing()):
            async with connection as db:
                assert {it: await db.scalar(sa.text(f"PRAGMA {it}")) for it in wanted} == wanted


@pytest.mark.parametrize("path", ["games.db", "./games.db", "{folder}/games.db", "~/games.db"])
async def test_a_plain_sqlite_url_names_a_file(path, tmp_path, monkeypatch):
    folder = tmp_path / "José's 100% folder"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HOME", str(folder))
    async with aclosing(Database(f"sqlite:///{path.format(folder=folder)}")) as database:
        await upgrade(database)
    assert [file.name for file in folder.iterdir()] == ["games.db"]


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
async def test_a_postgresql_url_works_as_providers_give_it(scheme):
    async with empty_postgres() as url:
        given = sa.make_url(url).set(drivername=scheme, query={"sslmode": "prefer"})
        given = given.set(password=given.password or "p@ss/word")
        async with aclosing(Database(given.render_as_string(hide_password=False))) as database:
            await upgrade(database)
    assert database.location.startswith(f"postgresql://{given.username}:***@")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("postgresql://ann:pa@ssword@127.0.0.1/games", "write an @ in the password as %40"),
        ("postgresql://ann:ssword@127.0.0.1:99999/games", "port can't be above"),
        ("postgresql://ann:ssword@127.0.0.1/games?channel_binding=require", "Take channel_binding"),
    ],
)
def test_a_postgresql_url_that_cannot_work_is_refused_with_the_fix(url, advice):
    with pytest.raises(StoreError, match=advice) as refusal:
        Database(url)
    assert ":ssword" not in str(refusal.value)
    assert "@ssword" not in str(refusal.value)


async def test_a_stop_that_comes_while_it_closes_lets_it_finish(tmp_path, caplog):
    database = Database(f"sqlite:///{tmp_path}/games.db")
    await upgrade(database)
    async with database.reading() as db:
        await db.execute(sa.text("SELECT 1 FROM games"))
    closing = asyncio.create_task(database.aclose())
    await asyncio.sleep(0)
    closing.cancel()
    with pytest.raises(asyncio.CancelledError):
        await closing
    assert "Exception closing" not in caplog.text
    assert not (tmp_path / "games.db-wal").exists()
