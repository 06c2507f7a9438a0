import asyncio
import itertools
import shutil
import stat
from contextlib import aclosing
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from bot.app import build
from bot.store import days
from bot.store.backup.copying import back_up
from bot.store.checking import examine
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.schema import players, secrets
from bot.store.upgrade import Format, upgrade
from tests.standin.records import settle_dailies
from tests.support.contents import contents, copy
from tests.support.room import settings_for


async def test_a_backup_holds_what_is_committed_and_waits_for_no_writer(old, old_url, tmp_path):
    async with old.writing() as db:
        await days.settle_secret(db, "only in the log", "so far")
    committed = await contents(old_url)
    async with old.writing() as db, aclosing(Database(old_url)) as another:
        await db.execute(players.delete())
        await back_up(another, tmp_path / "copy.db")
    assert await contents(f"sqlite:///{tmp_path}/copy.db") == committed


async def test_backups_made_amid_commits_hold_whole_transactions(old, old_url, tmp_path):
    async def write_pairs():
        for number in itertools.count():
            if done.is_set():
                return
            async with old.writing() as db:
                await days.settle_secret(db, f"left {number}", "x" * 4_000)
                await days.settle_secret(db, f"right {number}", "x" * 4_000)

    done, counts = asyncio.Event(), set()
    writing = asyncio.create_task(write_pairs())
    async with aclosing(Database(old_url)) as another:
        while len(counts) < 5 and not writing.done():
            await back_up(another, file := tmp_path / "copy.db")
            counts.add(len((await contents(f"sqlite:///{file}"))["secrets"]) - 1)
            file.unlink()
    done.set()
    await writing
    assert {count % 2 for count in counts} == {0}


async def test_a_backup_is_one_file_that_only_its_owner_can_read(old, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    await back_up(old, folder / "it's a copy.db")
    (file,) = folder.iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("target", "message"),
    [("old.db", "already exists"), (".", "already exists"), ("no/copy.db", "Can't write")],
)
async def test_a_backup_replaces_nothing(old, old_url, tmp_path, target, message):
    before = await contents(old_url)
    with pytest.raises(StoreError, match=message):
        await back_up(old, tmp_path / target)
    assert await contents(old_url) == before


async def test_a_failed_backup_leaves_no_file_to_be_trusted(tmp_path):
    (file := tmp_path / "broken.db").write_text("Not a database at all. " * 50)
    async with aclosing(Database(f"sqlite:///{file}")) as broken:
        with pytest.raises(StoreError, match="not a database"):
            await back_up(broken, tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == [file]


async def test_every_row_goes_there_and_back_unchanged(old, old_url, database_url, tmp_path):
    async with old.writing() as db:
        await db.execute(secrets.insert(), [{"name": f"{n}", "value": ""} for n in range(4_500)])
    original, told = await contents(old_url), []

    counts = await copy(old_url, database_url, lambda *news: told.append(news))
    await copy(database_url, back := f"sqlite:///{tmp_path}/back.db")

    assert counts == {table: rows.total() for table, rows in original.items()}
    assert await contents(database_url) == await contents(back) == original
    assert [news[1:] for news in told if news[0] == "secrets"] == [
        (done, 4_501) for done in (2_000, 4_000, 4_501)
    ]


async def test_a_database_where_someone_has_played_takes_no_transfer(filled, database_url, old_url):
    before = await contents(database_url)
    with pytest.raises(StoreError, match="already holds data"):
        await copy(old_url, database_url)
    assert await contents(database_url) == before


async def test_a_database_on_which_the_bot_was_only_started_takes_a_transfer(database_url, old_url):
    async with build(settings_for(database_url)):
        await settle_dailies(database_url)
    await copy(old_url, database_url)
    assert await contents(database_url) == await contents(old_url)


async def test_a_backup_with_no_room_blames_its_destination(old, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4_096))
    with pytest.raises(StoreError, match=r"Can't write .*copy.db: it needs .* has 4 KiB free"):
        await back_up(old, tmp_path / "copy.db")


async def test_a_backup_that_is_cut_short_blames_its_destination(old, tmp_path):
    resource = pytest.importorskip("resource")
    (folder := tmp_path / "elsewhere").mkdir()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, usual[1]))
    try:
        with pytest.raises(StoreError, match=r"^Can't write .*copy.db: "):
            await back_up(old, folder / "copy.db")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert list(folder.iterdir()) == []


async def test_a_transfer_that_fails_late_keeps_nothing_and_names_the_database_at_fault(
    database, database_url, old_url
):
    await upgrade(database)
    async with database.writing() as db:
        await db.execute(sa.text("CREATE UNIQUE INDEX too_strict ON scores (board)"))
    with pytest.raises(StoreError) as failure:
        await copy(old_url, database_url)
    assert database.location in str(failure.value)
    assert not any((await contents(database_url)).values())


async def test_rows_that_go_missing_on_the_way_undo_the_transfer(old_url, tmp_path):
    url = f"sqlite:///{tmp_path}/leaky.db"
    async with aclosing(Database(url)) as leaky:
        await upgrade(leaky)
        async with leaky.writing() as db:
            await db.exec_driver_sql(
                "CREATE TRIGGER leak BEFORE INSERT ON games WHEN new.outcome = 'won'"
                " BEGIN SELECT RAISE(IGNORE); END"
            )
    with pytest.raises(StoreError, match="8 of 9 games arrived"):
        await copy(old_url, url)
    assert not any((await contents(url)).values())


async def test_a_missing_database_is_neither_copied_nor_created(database, database_url, tmp_path):
    async with aclosing(Database(url := f"sqlite:///{tmp_path}/typo.db")) as missing:
        for copying in (back_up(missing, tmp_path / "copy.db"), copy(url, database_url)):
            with pytest.raises(StoreError, match="There is no database"):
                await copying
    assert await examine(database) is Format.EMPTY
    assert list(tmp_path.iterdir()) == []


async def test_a_database_is_not_transferred_to_itself(old_url):
    with pytest.raises(StoreError, match="to itself"):
        await copy(old_url, old_url.replace("old.db", "./old.db"))
