"""A record of deleted players, kept beside the backups so that no backup can bring one back.

Each deletion is an empty file, named with a serial number, the day and a keyed hash. The database
holds the latest number, and so does every copy of it. So a copy shows which deletions came after
it, with no help from a clock, and someone who deleted their data and played again keeps the new.
"""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import files
from bot.store.database import Database
from bot.store.engines import Connection, insert
from bot.store.schema import secrets

log = logging.getLogger(__name__)

_ENDING = "-deletions"
_NAME = re.compile(r"(\d+)_(\d{4}-\d\d-\d\d)_([0-9a-f]+)")
_COUNTER = "latest deletion"
_LATEST = sa.select(secrets.c.value).where(secrets.c.name == _COUNTER)


class Deletion(NamedTuple):
    number: int
    day: date
    mark: str

    @property
    def name(self) -> str:
        return f"{self.number}_{self.day}_{self.mark}"


def folder_of(file: Path) -> Path:
    """Deletions are recorded only where this exists, which it doesn't for the demo."""
    return files.backup_folder(file) / f"{file.stem}{_ENDING}"


def folders_beside(backup: Path) -> list[Path]:
    """The records that came with a backup, as when its folder was copied from another machine."""
    return list(backup.parent.glob(f"*{_ENDING}"))


def read(*folders: Path) -> set[Deletion]:
    names = (it.name for folder in folders if folder.is_dir() for it in folder.iterdir())
    found = filter(None, map(_NAME.fullmatch, names))
    return {Deletion(int(it[1]), date.fromisoformat(it[2]), it[3]) for it in found}


def write(folder: Path, deletions: Iterable[Deletion]) -> None:
    for deletion in deletions:
        (folder / deletion.name).touch(mode=0o600)
    files.sync(folder)


@asynccontextmanager
async def deleting(database: Database, mark: str, day: date) -> AsyncIterator[Connection]:
    """A transaction that deletes a player. Its record is on the disk before it commits."""
    folder = database.file and folder_of(database.file)
    recorded = None
    try:
        async with database.writing() as db:
            yield db
            if folder:
                deletion = Deletion(await latest(db) + 1, day, mark)
                if await asyncio.to_thread(_record, folder, deletion):
                    recorded = folder / deletion.name
                    await set_latest(db, deletion.number)
    except Exception:
        if recorded:  # The player is told that nothing was deleted, and may play on.
            with suppress(OSError):
                recorded.unlink()
        raise


async def latest(db: Connection) -> int:
    """The number of the last deletion that this database has had."""
    return int(await db.scalar(_LATEST) or 0)


async def set_latest(db: Connection, number: int) -> None:
    row = {"name": _COUNTER, "value": str(number)}
    upsert = insert(db, secrets).on_conflict_do_update(index_elements=["name"], set_=row)
    await db.execute(upsert, row)


def latest_in(file: Path) -> int | None:
    """The same for a file that is not open, or None if it can't be read."""
    try:
        with files.read_only(file) as db:
            return int(db.scalar(_LATEST) or 0)
    except exc.DBAPIError:
        return None


def _record(folder: Path, deletion: Deletion) -> bool:
    """A failure here must not keep anyone from deleting their data."""
    try:
        if not folder.is_dir():
            return False
        write(folder, [deletion])
    except OSError as error:
        log.error("Can't record a deletion in %s: %s.", folder, error.strerror)
        return False
    return True
