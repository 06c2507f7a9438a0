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
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import files
from bot.store.database import Database
from bot.store.engines import Connection, insert, upsert
from bot.store.schema import secrets

log = logging.getLogger(__name__)

_ENDING = "-deletions"
_NAME = re.compile(r"(\d+)_(\d{4}-\d\d-\d\d)_([0-9a-f]+)")
_KEPT = timedelta(days=14)
"""At the least, for the sake of backups that the host keeps elsewhere."""
_COUNTER = "latest deletion"
_LATEST = sa.select(secrets.c.value).where(secrets.c.name == _COUNTER)


class Deletion(NamedTuple):
    number: int
    day: date
    mark: str

    @property
    def name(self) -> str:
        return f"{self.number}_{self.day}_{self.mark}"


def folder_of(file: Path | None) -> Path:
    """Where a database's deletions are recorded, if it exists. For the demo it doesn't.

    PostgreSQL has no file, so its log is in the working folder.
    """
    file = file or Path("postgresql")
    return files.backup_folder(file) / f"{file.stem}{_ENDING}"


def read(*folders: Path) -> set[Deletion]:
    names = (it.name for folder in folders if folder.is_dir() for it in folder.iterdir())
    found = filter(None, map(_NAME.fullmatch, names))
    return {Deletion(int(it[1]), date.fromisoformat(it[2]), it[3]) for it in found}


def gather(backup: Path, file: Path) -> None:
    """Add to a database's log the one that came with a backup, as from another machine."""
    (folder := folder_of(file)).mkdir(parents=True, exist_ok=True)
    _write(folder, read(*backup.parent.glob(f"*{_ENDING}")))


def prune(folder: Path, today: date) -> None:
    """Forget the old deletions that every backup beside the log has had."""
    if old := [it for it in read(folder) if today - it.day > _KEPT]:
        numbers = [_latest_in(path) for path in folder.parent.glob("*.db")]
        for deletion in old:
            if all(number is None or number >= deletion.number for number in numbers):
                (folder / deletion.name).unlink(missing_ok=True)


@asynccontextmanager
async def deleting(database: Database, mark: str, day: date) -> AsyncIterator[Connection]:
    """A transaction that deletes a player. Its record is on the disk before it commits."""
    folder, deletion = folder_of(database.file), None
    try:
        async with database.writing() as db:
            yield db
            deletion = Deletion(await _take_number(db), day, mark)
            await asyncio.to_thread(_record, folder, deletion)
    except Exception:
        if deletion:  # The player is told that nothing was deleted, and may play on.
            with suppress(OSError):
                (folder / deletion.name).unlink()
        raise


async def latest(db: Connection) -> int:
    """The number of the last deletion that this database has had."""
    return int(await db.scalar(_LATEST) or 0)


async def set_latest(db: Connection, number: int) -> None:
    await upsert(db, secrets, {"name": _COUNTER}, {"value": str(number)})


async def _take_number(db: Connection) -> int:
    """Count one more deletion, in one statement, since several processes may do so at once."""
    following = sa.cast(sa.cast(secrets.c.value, sa.Integer) + 1, sa.Text)
    first = insert(db, secrets).values(name=_COUNTER, value="1")
    counted = first.on_conflict_do_update(index_elements=["name"], set_={"value": following})
    return int((await db.execute(counted.returning(secrets.c.value))).scalar_one())


def _latest_in(file: Path) -> int | None:
    """The number of the last deletion that a backup has had, or None if it can't be read."""
    try:
        with files.read_only(file) as db:
            return int(db.scalar(_LATEST) or 0)
    except exc.DBAPIError:
        return None


def _record(folder: Path, deletion: Deletion) -> None:
    """Write one record. A failure must not keep anyone from deleting their data."""
    try:
        if folder.is_dir():
            _write(folder, [deletion])
    except OSError as error:
        log.error("Can't record a deletion in %s: %s.", folder, error.strerror)


def _write(folder: Path, deletions: Iterable[Deletion]) -> None:
    for deletion in deletions:
        (folder / deletion.name).touch(mode=0o600)
    files.sync(folder)
