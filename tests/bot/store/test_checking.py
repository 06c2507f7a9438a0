import errno
import os
import shutil
import sqlite3
from contextlib import aclosing, closing, nullcontext
from unittest.mock import Mock

import asyncpg
import pytest
import sqlalchemy as sa

from bot.store import files
from bot.store.backup.copying import write_backup
from bot.store.checking import examine
from bot.store.database import Database
from bot.store.errors import Damaged, StoreError, Unavailable
from bot.store.upgrade import Format, upgrade
from tests.support.contents import copy, restore_format_1
from tests.support.databases import POSTGRES_URL, empty_postgres, migrated_sqlite


def every_byte(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def as_if_killed(file, folder, endings=("", "-wal", "-shm")):
    """Copy an open database's files, which gives what `kill -9` would have left."""
    folder.mkdir()
    for ending in endings:
        shutil.copy(files.companion(file, ending), folder)
    return folder / file.name


async def examined(file):
    async with aclosing(Database(f"sqlite:///{file}")) as database:
        return await examine(database)


async def test_a_stopped_bots_database_keeps_every_byte(old_url, tmp_path):
    before = every_byte(tmp_path)
    assert await examined(tmp_path / "old.db") is Format.OLDER
    assert every_byte(tmp_path) == before


async def test_a_killed_bots_database_is_read_with_its_log_and_keeps_every_byte(old, tmp_path):
    async with old.writing() as db:
        await db.execute(sa.text("UPDATE alembic_version SET version_num = '2'"))
    file = as_if_killed(old.file, tmp_path / "killed")
    before = every_byte(file.parent)
    assert await examined(file) is Format.OLDER  # Only the log says so.
    assert every_byte(file.parent) == before


async def test_a_backup_copied_under_an_old_log_is_refused_and_keeps_every_byte(old, tmp_path):
    async with old.writing() as db:
        await db.execute(sa.text("DELETE FROM scores"))
    file = as_if_killed(old.file, tmp_path / "killed")
    await write_backup(old, file)
    before = every_byte(file.parent)
    with pytest.raises(Damaged, match="forty-thieves restore"):
        await examined(file)
    assert every_byte(file.parent) == before


async def test_a_migration_that_was_killed_does_not_stop_the_next_start(tmp_path):
    restore_format_1(file := tmp_path / "old.db")
    with closing(sqlite3.connect(file)) as db:
        db.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1;"
            "BEGIN; CREATE TABLE half AS SELECT zeroblob(200000)"
        )
        killed = as_if_killed(file, tmp_path / "killed", ("", "-journal"))
    async with aclosing(Database(f"sqlite:///{killed}")) as database:
        assert await examine(database) is await upgrade(database) is Format.OLDER


@pytest.mark.parametrize("opening", [examine, upgrade])
@pytest.mark.parametrize(
    ("table", "value"),
    [("players", "Ann"), ("alembic_version", "9f2c1e"), ("alembic_version", "2")],
)
async def test_another_programs_database_is_called_that(database, opening, table, value):
    async with database.writing() as db:
        await db.execute(sa.text(f"CREATE TABLE {table} AS SELECT '{value}' AS version_num"))
    with pytest.raises(StoreError, match=f"another program: it has a table named {table}"):
        await opening(database)


async def test_a_database_that_has_lost_a_table_is_damaged(filled):
    async with filled.writing() as db:
        await db.execute(sa.text("DROP TABLE posts"))
    with pytest.raises(Damaged, match="its table posts is missing"):
        await examine(filled)


async def test_postgresql_must_be_able_to_store_every_name(old_url):
    async with empty_postgres() as url, aclosing(Database(url)) as database:
        name, server = sa.make_url(url).database, await asyncpg.connect(POSTGRES_URL)
        await server.execute(f"DROP DATABASE {name}")
        await server.execute(
            f"CREATE DATABASE {name} ENCODING LATIN1 LOCALE 'C' TEMPLATE template0"
        )
        await server.close()
        for attempt in (examine(database), copy(old_url, url)):
            with pytest.raises(StoreError, match="has the encoding LATIN1"):
                await attempt


async def test_a_full_disk_fails_the_check(old, monkeypatch):
    await old.require_room()
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(Unavailable, match="No space left"):
        await old.require_room()


@pytest.mark.parametrize(("mounted", "refused"), [("my data/games.db", True), ("my data", False)])
async def test_a_file_that_is_mounted_without_its_folder_is_refused(
    tmp_path, monkeypatch, mounted, refused
):
    (tmp_path / "my data").mkdir()
    url = await migrated_sqlite(tmp_path / "my data/games.db")
    point = str(tmp_path / mounted).replace(" ", r"\040")
    monkeypatch.setattr(files, "MOUNTS", tmp_path / "mounts")
    files.MOUNTS.write_text(f"overlay / overlay rw 0 0\n/dev/vda1 {point} ext4 rw,relatime 0 0\n")
    async with aclosing(Database(url)) as database:
        with pytest.raises(StoreError, match="Mount the folder") if refused else nullcontext():
            assert await examine(database) is Format.CURRENT


async def test_a_sqlite_too_old_for_the_upgrade_is_refused_before_it(tmp_path, monkeypatch):
    url = restore_format_1(tmp_path / "games.db")
    before = every_byte(tmp_path)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    async with aclosing(Database(url)) as database:
        with pytest.raises(StoreError, match=r"needs 3\.35"):
            await examine(database)
    assert every_byte(tmp_path) == before
