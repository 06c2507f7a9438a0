import asyncio
import os
import shutil
import sys
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import migrations
from bot.store.checking import examine
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.schema import metadata
from bot.store.upgrade import Format, upgrade
from tests.support.contents import contents

NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{latest}"

def upgrade():
    with op.batch_alter_table("players") as players:
        players.alter_column("name", nullable=True)
    op.create_table("prizes", sa.Column("id", sa.Integer))
    {last_step}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Upgrades by this release's migrations and one more, which has SQLite rebuild `players`."""

    async def upgrade_ending_with(database, last_step="pass"):
        folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
        latest = len(list(folder.glob("versions/*.py")))
        script = NEXT_RELEASE.format(latest=latest, last_step=last_step)
        (folder / "versions/next.py").write_text(script)
        with monkeypatch.context() as patch:
            patch.setattr("bot.store.upgrade.MIGRATIONS", str(folder))
            return await upgrade(database)

    return upgrade_ending_with


async def shape(database):
    """All that the database says of its tables, down to the conditions of partial indexes."""

    def reflect(db):
        found = sa.inspect(db)
        return {
            table: (
                [(it["name"], str(it["type"]), it["nullable"]) for it in found.get_columns(table)],
                found.get_pk_constraint(table),
                found.get_foreign_keys(table),
                found.get_table_options(table),
                [
                    it | {"dialect_options": list(map(str, it["dialect_options"].values()))}
                    for it in found.get_indexes(table)
                ],
            )
            for table in set(found.get_table_names()) - {"alembic_version"}
        }

    async with database.writing() as db:
        return await db.run_sync(reflect)


async def test_the_migrations_build_exactly_the_schema(database):
    async with database.writing() as db:
        await db.run_sync(metadata.create_all)
    declared = await shape(database)
    async with database.writing() as db:
        await db.run_sync(metadata.drop_all)

    await upgrade(database)
    assert await shape(database) == declared
    async with database.writing() as db:
        context = await db.run_sync(MigrationContext.configure)
        assert await db.run_sync(lambda _: compare_metadata(context, metadata)) == []


async def test_the_first_releases_database_ends_up_shaped_like_a_new_one(old, tmp_path):
    async with aclosing(Database(f"sqlite:///{tmp_path}/new.db")) as new:
        await upgrade(new)
        assert await shape(old) == await shape(new)


async def test_a_database_is_new_only_once(database):
    assert await examine(database) is Format.EMPTY
    assert await upgrade(database) is Format.EMPTY
    assert await upgrade(database) is Format.CURRENT
    assert await examine(database) is Format.CURRENT


async def test_the_bot_may_be_installed_under_a_percent_sign(database, tmp_path, monkeypatch):
    folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "100% mine/migrations")
    monkeypatch.setattr("bot.store.upgrade.MIGRATIONS", str(folder))
    assert await upgrade(database) is Format.EMPTY
    assert await examine(database) is Format.CURRENT


async def test_of_bots_that_start_together_one_migrates(database_url):
    async with AsyncExitStack() as stack:
        each = [await stack.enter_async_context(aclosing(Database(database_url))) for _ in range(4)]
        found = await asyncio.gather(*map(upgrade, each))
    assert (found.count(Format.EMPTY), found.count(Format.CURRENT)) == (1, 3)


async def test_a_migration_that_rebuilds_the_players_keeps_their_games(
    filled, database_url, next_release
):
    before = await contents(database_url)
    assert await next_release(filled) is Format.OLDER
    assert "prizes" in await shape(filled)
    assert await contents(database_url) == before


@pytest.mark.parametrize(
    ("last_step", "error"),
    [
        ("op.execute('DELETE FROM games'); op.execute('SELECT nonsense')", StoreError),
        ("op.execute('DELETE FROM games'); 1 / 0", ZeroDivisionError),
        ("op.execute('UPDATE games SET player_id = -player_id')", StoreError),
    ],
    ids=["bad SQL", "bad Python", "games left without players"],
)
async def test_a_failed_migration_changes_nothing(
    filled, database_url, next_release, last_step, error
):
    before = await shape(filled), await contents(database_url)
    with pytest.raises(error):
        await next_release(filled, last_step)
    assert (await shape(filled), await contents(database_url)) == before
    assert await examine(filled) is Format.CURRENT


@pytest.mark.parametrize("opening", [upgrade, examine])
async def test_a_database_from_a_newer_release_is_refused(filled, next_release, opening):
    await next_release(filled)
    with pytest.raises(StoreError, match=r"newer release \(format next\)"):
        await opening(filled)


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_a_file_from_a_newer_release_keeps_every_byte(old, next_release, journal):
    await next_release(old)
    await old.aclose()
    async with old.reading() as db:
        await db.execute(sa.text(f"PRAGMA journal_mode = {journal}"))
    await old.aclose()
    before = old.file.read_bytes()

    with pytest.raises(StoreError, match="newer release"):
        await upgrade(old)
    await old.aclose()
    assert old.file.read_bytes() == before
    assert list(old.file.parent.glob("old.db-*")) == []


async def test_a_maintainer_can_run_alembic_from_the_shell(tmp_path):
    url = f"sqlite:///{tmp_path}/new.db"
    alembic = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "alembic", "upgrade", "head"),
        cwd=Path(migrations.__file__).parents[1],
        env=os.environ | {"DATABASE_URL": url},
    )
    assert await alembic.wait() == 0
    async with aclosing(Database(url)) as database:
        assert await examine(database) is Format.CURRENT
