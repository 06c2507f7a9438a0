"""Puts a backup in a database's place. The bot does the rest when it next starts."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import exc

from bot.store import files, gone_back
from bot.store.backup import deletion_log
from bot.store.backup.automatic import name_for_replaced
from bot.store.checking import examine, examine_file
from bot.store.database import Database
from bot.store.errors import Damaged, StoreError
from bot.store.upgrade import Format


class Restored(NamedTuple):
    last_played: datetime | None
    """When the backup's last move was made."""
    set_aside: Path | None = None
    """Where the old database went, if there was one."""


async def restore_in_place(database: Database) -> Restored:
    """Take a database for a backup, because another program has put one there."""
    if await examine(database) is Format.EMPTY:
        raise StoreError(f"There is nothing at {database.location}. Put the backup there first.")
    with files.alone(database.file) if database.file else nullcontext():
        async with database.writing() as db:
            await gone_back.note(db)
            return Restored(await db.scalar(gone_back.LAST_PLAYED))


def restore(backup: Path, file: Path, today: date) -> Restored:
    """Replace a SQLite database with a copy of a backup. No row of the old one is read."""
    files.require_writable(file)
    _require_owner(file)
    with files.alone(file), _writing_beside(file), _checked_copy(backup, file) as copy:
        with files.read_only(copy) as db:
            last_played = db.scalar(gone_back.LAST_PLAYED)
        deletion_log.gather(backup, file)
        aside = name_for_replaced(file, today)
        # The database goes first. If this is cut short, `run` finds none, and not half of one.
        present = [it for it in ("", *files.COMPANIONS) if files.companion(file, it).exists()]
        for ending in present:
            shutil.move(files.companion(file, ending), files.companion(aside, ending))
        files.sync(aside.parent)
        copy.rename(file)
        files.sync(file.parent)
    return Restored(last_played, aside if "" in present else None)


@contextmanager
def _checked_copy(backup: Path, file: Path) -> Iterator[Path]:
    """Copy a backup to beside a database. The copy looks like a backup, whatever it came from."""
    if not (backup.is_file() and os.access(backup, os.R_OK)):
        raise StoreError(f"There is no backup that can be read at {backup}.")
    ignore_log = files.has_stray_log(backup)
    try:
        if examine_file(backup, ignore_log=ignore_log) is Format.EMPTY:
            raise StoreError(f"There is nothing to restore: {backup} is empty.")
    except Damaged:
        raise StoreError(f"{backup} is damaged, or is not a backup. Choose another.") from None
    if file.exists() and backup.samefile(file) and not files.is_backup(file):
        raise StoreError(f"{backup} is the database itself. Choose a file in its backups folder.")
    folder = files.companion(file, "-restoring")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        (copy := folder / file.name).touch(mode=0o600)
        with files.read_only(backup, ignore_log=ignore_log) as db:
            db.execute(files.copy_to(copy))
        files.sync(copy)
        yield copy
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _writing_beside(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Can't write {error.filename or file}: {error.strerror}.") from None
    except exc.DBAPIError as error:
        raise StoreError(f"Can't write a copy beside {file}: {error.orig}.") from None


def _require_owner(file: Path) -> None:
    """Refuse root in another user's folder, since the bot couldn't use the files that root made."""
    made_by_bot = filter(Path.exists, (file, files.companion(file, "-lock")))
    owner = next((path.stat().st_uid for path in made_by_bot), 0)
    if sys.platform != "win32" and os.geteuid() == 0 and owner != 0:
        raise StoreError(f"Run this as the user who runs the bot ({owner}), and not as root.")
