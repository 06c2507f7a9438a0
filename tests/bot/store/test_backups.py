import shutil
from datetime import date
from types import SimpleNamespace

import pytest

from bot.store.backup import deletion_log
from bot.store.backup.automatic import Backups
from bot.store.schema import players
from tests.support.contents import contents

MIB = 1 << 20


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


def kept(folder):
    return sorted(path.stem.removeprefix("old-2026-") for path in folder.glob("*.db"))


async def run_on(backups, *days):
    for day in days:
        await backups.keep_up(date(2026, 3, day))


async def test_a_day_has_one_backup_and_the_last_few_are_kept(old, old_url, folder):
    backups = Backups(old, 2)
    await backups.before_upgrade(date(2026, 3, 1))
    await backups.before_upgrade(date(2026, 3, 1))
    shutil.copy(old.file, folder / "mine.db")
    await run_on(backups, 1, 2)
    assert kept(folder) == ["03-01", "03-01-before-upgrade", "03-02", "mine"]

    await run_on(backups, 3)
    that_morning = await contents(old_url)
    async with old.writing() as db:
        await db.execute(players.delete())
    await run_on(backups, 3)
    assert kept(folder) == ["03-02", "03-03", "mine"]
    assert await contents(f"sqlite:///{folder}/old-2026-03-03.db") == that_morning


async def test_a_jump_of_the_date_costs_one_backup_and_not_all(old, folder):
    await run_on(backups := Backups(old, 3), 1, 2, 3)
    await backups.keep_up(date(2026, 12, 31))
    await run_on(backups, 4)
    assert kept(folder) == ["03-02", "03-03", "03-04", "12-31"]


async def test_with_no_days_nothing_is_made_or_deleted(old, folder):
    await run_on(Backups(old, 7), 1)
    await Backups(old, 0).before_upgrade(date(2026, 3, 20))
    await run_on(Backups(old, 0), 20)
    assert kept(folder) == ["03-01"]


@pytest.mark.parametrize(
    ("free", "left"), [(50 * MIB, ["03-03", "03-04"]), (10 * MIB, ["03-01", "03-02", "03-03"])]
)
async def test_old_backups_make_way_on_a_full_disk_only_if_that_helps(
    old, folder, monkeypatch, caplog, free, left
):
    await run_on(backups := Backups(old, 7), 1, 2, 3)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free - 8_192))
    await run_on(backups, 4)
    assert kept(folder) == left
    assert ("Today's backup was not made. It needs 50 MiB" in caplog.text) == ("03-04" not in left)


async def test_a_damaged_database_replaces_no_backup(old, folder, caplog):
    await run_on(backups := Backups(old, 1), 1)
    await old.forget_deleted()
    old.file.write_bytes(old.file.read_bytes()[:8_192])
    await run_on(backups, 2)
    assert (kept(folder), "is damaged" in caplog.text) == (["03-01"], True)


async def test_a_folder_that_cannot_be_written_is_logged_and_stops_nothing(old, folder, caplog):
    folder.touch()
    await Backups(old, 7).before_upgrade(date(2026, 3, 1))
    await run_on(Backups(old, 7), 1)
    assert "No backup was made before the upgrade. Can't write in" in caplog.text
    assert "Today's backup was not made. Can't write in" in caplog.text


async def test_what_a_killed_backup_left_is_cleared_away(old, folder):
    (left := folder / "old-2026-03-01.db.k3j2.partial").mkdir(parents=True)
    await run_on(Backups(old, 7), 1)
    assert (kept(folder), left.exists()) == (["03-01"], False)


async def test_a_deletion_is_remembered_until_no_backup_is_from_before_it(old):
    await run_on(backups := Backups(old, 2), 1)
    async with deletion_log.deleting(old, "abc", date(2026, 3, 1)):
        pass
    await run_on(backups, 20)
    assert len(deletion_log.read(deletion_log.folder_of(old.file))) == 1
    await run_on(backups, 21)
    assert not deletion_log.read(deletion_log.folder_of(old.file))
