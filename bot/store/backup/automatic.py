"""The automatic backups of a SQLite database: making them, and deleting the old ones."""

import asyncio
import logging
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.store import files
from bot.store.backup import deletion_log
from bot.store.backup.copying import size_of, write_backup
from bot.store.database import Database
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

_SPARE_BYTES = 50 << 20
"""A backup leaves this much of the disk free, or as much as its own size if that is more."""


class _Backup(NamedTuple):
    day: date
    daily: bool
    path: Path


class Backups:
    """Keeps the backups of the last `days` days on which the bot ran, and the log of deletions.

    PostgreSQL has only the log. A failure is only logged.
    """

    def __init__(self, database: Database, days: int) -> None:
        self._database, self._days = database, days
        self._file = database.file if days else None
        self._log = deletion_log.folder_of(database.file)
        self._folder = self._log.parent

    def open(self) -> None:
        """Have deletions recorded. That is needed for the host's own backups too."""
        with self._failure_logged("Deletions can't be recorded."):
            self._log.mkdir(parents=True, exist_ok=True)

    async def before_upgrade(self, today: date) -> None:
        if file := self._file:
            with self._failure_logged("No backup was made before the upgrade."):
                # One a day is kept, since an upgrade that fails may be tried every few minutes.
                await self._make(file, next(_names(file, today, "before-upgrade")))

    async def keep_up(self, today: date) -> None:
        """Make today's backup unless there is one, and then delete what is no longer needed."""
        await asyncio.to_thread(self.open)
        if file := self._file:
            target = self._folder / f"{file.stem}-{today}.db"
            with self._failure_logged("Today's backup was not made."):
                if not await asyncio.to_thread(target.exists):
                    await self._make(file, target)
        with self._failure_logged("Old backups were not deleted."):
            await asyncio.to_thread(self._prune, today)

    async def _make(self, file: Path, target: Path) -> None:
        await self._database.scan()  # First, so that no backup gives way to a damaged database.
        await asyncio.to_thread(self._make_room, file, await size_of(self._database))
        await write_backup(self._database, target)
        log.info("Backed up to %s", target)

    def _make_room(self, file: Path, size: int) -> None:
        """Delete the oldest daily backups if that makes enough room, but never the newest."""
        self._folder.mkdir(exist_ok=True)
        for unfinished in self._folder.glob("*.partial"):
            if _pattern(file).match(unfinished.name):
                shutil.rmtree(unfinished)
        needed = size + max(size, _SPARE_BYTES)
        free = shutil.disk_usage(self._folder).free
        older = [it.path for it in _listed(file) if it.daily][:-1]
        if free + sum(path.stat().st_size for path in older) < needed:
            raise StoreError(
                f"It needs {needed >> 20} MiB free in {self._folder}, which has {free >> 20}."
            )
        while free < needed:
            oldest = older.pop(0)
            free += oldest.stat().st_size
            _delete(oldest)
            log.warning("The disk is nearly full, so %s was deleted early.", oldest)

    def _prune(self, today: date) -> None:
        """Delete old backups. They are counted, so a wrong date can't make them all old."""
        backups = _listed(self._file) if self._file else []
        days = [it.day for it in backups if it.daily and it.day <= today]
        if 0 < self._days <= len(days):
            for backup in backups:
                if backup.day < days[-self._days]:
                    _delete(backup.path)
        deletion_log.prune(self._log, today)

    @contextmanager
    def _failure_logged(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            log.error("%s %s", outcome, error)
        except OSError as error:
            log.error("%s Can't write in %s: %s.", outcome, self._folder, error.strerror)


def name_for_replaced(file: Path, today: date) -> Path:
    """An unused place among the backups, for a database that a restore replaces."""
    paths = _names(file, today, "replaced")
    return next(it for it in paths if not (it.exists() or files.companion(it, "-wal").exists()))


def _names(file: Path, today: date, reason: str) -> Iterator[Path]:
    """Names for an extra copy, which is deleted along with its day's backup.

    They are never dated before the newest backup, so a slow clock can't shorten its life.
    """
    day = max([today, *(it.day for it in _listed(file) if it.daily)])
    for number in count(1):
        ending = f"-{number}" if number > 1 else ""
        yield files.backup_folder(file) / f"{file.stem}-{day}-{reason}{ending}.db"


def _pattern(file: Path) -> re.Pattern[str]:
    extra = r"-(?:before-upgrade|replaced)(?:-\d+)?"
    return re.compile(rf"{re.escape(file.stem)}-(\d{{4}}-\d\d-\d\d)({extra})?\.db")


def _listed(file: Path) -> list[_Backup]:
    """The bot's own backups of this database, oldest first. Other files are the host's."""
    folder = files.backup_folder(file)
    names = {path.name.removesuffix("-wal") for path in folder.glob("*.db*")}
    backups = []
    for match in filter(None, map(_pattern(file).fullmatch, names)):
        with suppress(ValueError):
            backups.append(_Backup(date.fromisoformat(match[1]), not match[2], folder / match[0]))
    return sorted(backups)


def _delete(backup: Path) -> None:
    for ending in ("", *files.COMPANIONS):
        files.companion(backup, ending).unlink(missing_ok=True)
