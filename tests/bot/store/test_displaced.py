"""The database's files are moved, replaced or deleted while they are in use."""

import asyncio
import shutil
import sqlite3
from contextlib import aclosing, closing, suppress

import pytest
import sqlalchemy as sa

from bot.store.checking import examine_file
from bot.store.database import Database
from bot.store.errors import Damaged, Displaced
from bot.store.schema import secrets
from bot.store.upgrade import upgrade
from tests.support.databases import migrated_sqlite

SAVED = [f"move {number}" for number in range(5)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def aside(tmp_path):
    return tmp_path / "aside.db"


@pytest.fixture
async def live(file):
    """A database whose latest moves are only in its log."""
    async with aclosing(Database(await migrated_sqlite(file))) as database:
        for name in SAVED:
            await save(database, name)
        yield database


@pytest.fixture
async def backup(live, tmp_path):
    async with live.reading() as db:
        await db.execute(sa.text("VACUUM INTO :file"), {"file": str(tmp_path / "backup.db")})
    with closing(sqlite3.connect(tmp_path / "backup.db")) as db, db:
        db.execute("DELETE FROM secrets")
    return tmp_path / "backup.db"


async def save(database, name, value=""):
    async with database.writing() as db:
        await db.execute(secrets.insert(), {"name": name, "value": value})


def saved_in(file):
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [name for (name,) in db.execute("SELECT name FROM secrets ORDER BY name")]


async def assert_saves_nothing(database, words="moved, replaced or deleted"):
    async def save_for_upkeep():
        async with database.for_upkeep() as own:
            await save(own, "upkeep")

    for attempt in (lambda: save(database, "late"), database.ping, database.scan, save_for_upkeep):
        with pytest.raises(Displaced, match=words):
            await attempt()
    await database.forget_deleted()


async def test_a_moved_file_has_every_move_once_it_is_back_and_none_takes_its_place(
    live, file, aside
):
    file.rename(aside)
    await assert_saves_nothing(live)
    await live.aclose()
    assert not file.exists()
    assert saved_in(aside.rename(file)) == SAVED


async def test_saving_goes_on_when_the_file_is_back(live, file, aside):
    file.rename(aside)
    await assert_saves_nothing(live)
    aside.rename(file)
    await save(live, "next")
    await live.ping()
    await live.aclose()
    assert saved_in(file) == [*SAVED, "next"]


@pytest.mark.parametrize("back_before_the_stop", [False, True])
async def test_a_file_that_went_to_another_disk_and_back_has_every_move(
    live, file, aside, back_before_the_stop
):
    shutil.copy(file, aside)
    file.unlink()
    await assert_saves_nothing(live)
    if back_before_the_stop:
        file.write_bytes(aside.read_bytes()[:8192])  # It is still on its way.
        await assert_saves_nothing(live)
        shutil.copy(aside, file)
        await assert_saves_nothing(live)
    await live.aclose()
    shutil.copy(aside, file)
    assert saved_in(file) == SAVED


async def test_a_file_that_was_replaced_has_every_move_once_it_is_back(live, file, aside, backup):
    replacement = backup.read_bytes()
    file.rename(aside)
    backup.rename(file)
    await assert_saves_nothing(live)
    await live.aclose()
    assert file.read_bytes() == replacement
    assert saved_in(aside.replace(file)) == SAVED


@pytest.mark.parametrize("emptied_log", [False, True])
@pytest.mark.parametrize("by", ["nothing", "a backup", "another bot's database"])
async def test_nothing_is_saved_in_a_file_that_was_overwritten(
    live, file, aside, backup, by, emptied_log
):
    async with aclosing(Database(f"sqlite:///{aside}")) as other:
        await upgrade(other)
    contents = {
        "nothing": b"",
        "a backup": backup.read_bytes(),
        "another bot's database": aside.read_bytes(),
    }
    if emptied_log:
        await live.forget_deleted()
    file.write_bytes(contents[by])
    await assert_saves_nothing(live, "overwritten")


@pytest.mark.parametrize("checkpoint", ["asked for", "of a long log"])
async def test_an_older_copy_of_the_same_size_is_noticed(live, file, checkpoint):
    async def change(letter):
        async with live.writing() as db:
            await db.execute(secrets.update().filter_by(name="large"), {"value": letter * size})
        if checkpoint == "asked for":
            await live.forget_deleted()

    size = 10 if checkpoint == "asked for" else 5_000_000
    await save(live, "large")
    await change("a")
    await change("b")
    older = file.read_bytes()
    await change("c")
    assert len(older) == file.stat().st_size
    assert older != file.read_bytes()
    await asyncio.sleep(0.02)  # A file's times move in steps.
    file.write_bytes(older)
    await assert_saves_nothing(live, "overwritten")


@pytest.mark.parametrize("ending", ["-wal", "-shm"])
async def test_deleting_a_file_beside_the_database_loses_no_move(live, file, ending):
    file.with_name(file.name + ending).unlink()
    await assert_saves_nothing(live)
    await live.aclose()
    assert saved_in(file) == SAVED


async def test_a_folder_that_is_moved_has_every_move(tmp_path):
    (folder := tmp_path / "data").mkdir()
    async with aclosing(Database(f"sqlite:///{folder}/games.db")) as database:
        await upgrade(database)
        await save(database, "first")
        folder.rename(tmp_path / "moved")
        await assert_saves_nothing(database)
    assert saved_in(tmp_path / "moved" / "games.db") == ["first"]


async def test_a_move_is_refused_if_the_file_goes_while_it_is_being_saved(live, file, aside):
    with suppress(Displaced):
        async with live.writing() as db:
            await db.execute(secrets.insert(), {"name": "late", "value": ""})
            file.rename(aside)
    await live.aclose()
    assert saved_in(aside.rename(file)) == SAVED


@pytest.fixture
def killed(live, file, tmp_path):
    """The files as a kill would leave them."""
    shutil.copy(f"{file}-wal", tmp_path / "killed.db-wal")
    return shutil.copy(file, tmp_path / "killed.db")


async def test_a_start_without_the_file_leaves_its_log_alone(killed, aside):
    killed.rename(aside)
    async with aclosing(Database(f"sqlite:///{killed}")) as database:
        with pytest.raises(Displaced, match="Put the database back"):
            await upgrade(database)
    assert not killed.exists()
    assert saved_in(aside.rename(killed)) == SAVED


@pytest.mark.parametrize("state", ["stopped", "restored"])
async def test_a_ping_changes_no_byte(live, file, backup, state):
    await live.aclose()
    path = {"stopped": file, "restored": backup}[state]

    def contents():
        files = path.parent.glob(f"{path.name}*")
        return {it.name: it.read_bytes() for it in files if it.suffix != ".db-shm"}

    before = contents()
    async with aclosing(Database(f"sqlite:///{path}")) as database:
        await database.ping()
    assert contents() == before


@pytest.mark.parametrize(
    "upkeep", ["PRAGMA wal_checkpoint", "VACUUM", "ANALYZE", "CREATE TABLE notes (note)"]
)
async def test_another_programs_upkeep_is_not_taken_for_a_replacement(live, file, upkeep):
    async with live.writing() as db:  # This leaves room for VACUUM to win back.
        await db.execute(secrets.insert(), {"name": "large", "value": "x" * 500_000})
        await db.execute(secrets.delete().where(secrets.c.name == "large"))
    await live.forget_deleted()
    await live.ping()
    with closing(sqlite3.connect(file)) as other:
        other.execute(upkeep).fetchall()
        other.execute("PRAGMA wal_checkpoint").fetchall()
    file.touch()
    await save(live, "next", "x" * 100_000)
    await live.aclose()
    assert saved_in(file) == [*SAVED, "next"]


@pytest.mark.parametrize("noticed", [False, True])
async def test_a_stop_mixes_no_move_into_a_backup_that_was_copied_over_the_file(
    live, file, backup, noticed
):
    shutil.copy(backup, file)
    if noticed:
        await assert_saves_nothing(live, "overwritten")
    await live.aclose()
    assert file.read_bytes() == backup.read_bytes()
    with pytest.raises(Damaged, match="forty-thieves restore"):
        examine_file(file)
