"""Opens a SQLite file, and commits nothing once it is moved, replaced, deleted or overwritten.

SQLite writes to the files that it has open, wherever they have gone. But it finds a database's log,
the `-wal` file, by name. So a new connection could pair the log with another file and ruin both.

The checks are part of the driver's `connect` and `commit`, so they run on aiosqlite's threads.
"""

import os
import random
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

import aiosqlite
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import files
from bot.store.errors import Displaced

_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "secure_delete = ON",
    "cache_size = -512",  # In KiB, for each connection. The system caches the file once for all.
)
_FIRST_EDITIONS = range(1, 2**30)
_CHECKPOINT_WAITS_MS = 50
"""Every writer waits while a checkpoint does."""


class _Version(NamedTuple):
    """What tells a database from its copies. Neither number ever falls."""

    edition: int
    """The `user_version`. It starts at random, and rises with a change after each checkpoint."""
    schema: int
    """SQLite makes this one higher in a backup."""

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "_Version":
        query = "SELECT * FROM pragma_user_version, pragma_schema_version"
        return cls(*db.execute(query).fetchall()[0])


class SqliteFile:
    """A database's file, and what its connections know about the one that they opened."""

    def __init__(self, path: Path, patience: float) -> None:
        self.path = path
        self._patience = patience
        self._log, self._index = files.companion(path, "-wal"), files.companion(path, "-shm")
        self._opened: dict[Path, os.stat_result] = {}
        self._last_change: tuple[int, ...] = ()
        self._version = _Version(0, 0)
        self._overwritten = False

    def engine(self, size: int, *, writes: bool) -> AsyncEngine:
        return create_async_engine(
            sa.URL.create("sqlite+aiosqlite", database=str(self.path)),
            connect_args={"factory": partial(_connect, self)},
            hide_parameters=True,  # They hold secret deals, so errors must not quote them.
            # Left to itself the driver begins too late, and lets half of a failed migration stand.
            isolation_level="AUTOCOMMIT",
            pool_size=size,
            max_overflow=0,
            pool_use_lifo=True,
            # Each of these saves a trip to the thread, for a rollback that has nothing to undo.
            pool_reset_on_return=None,
            skip_autocommit_rollback=not writes,
        )

    def open(self) -> "_Connection":
        """Make a connection. Only the first may create the file."""
        self._require_in_place()
        if files.size(self._log) and not files.size(self.path):  # SQLite would delete the log.
            raise Displaced(
                f"The database at {self.path} is missing, but its latest moves are still in "
                f"{self._log.name}. Put the database back, or delete that file too."
            )
        address = f"{self.path.as_uri()}?mode={'rw' if self._opened else 'rwc'}"
        db = _Connection(address, timeout=self._patience, uri=True, check_same_thread=False)
        db.file = self
        try:
            self._opened.setdefault(self.path, self.path.stat())
            self._require_in_place()  # Again, because the first statement opens the log.
            for pragma in _PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
        except BaseException:
            db.close()
            raise
        return db

    def before_commit(self, db: sqlite3.Connection, *, changed: bool) -> None:
        """Fail unless what is about to be saved would be found at the next start.

        A change gets a later edition than the file has, which the next checkpoint will carry there.
        """
        self.inspect(db)
        self._require_in_place()
        if self._log not in self._opened:
            self._opened |= {it: it.stat() for it in (self._log, self._index) if it.exists()}
        if changed and (edition := _Version.of(db).edition) == self._version.edition:
            edition = edition or random.choice(_FIRST_EDITIONS)
            db.execute(f"PRAGMA user_version = {edition + 1}")

    def inspect(self, db: sqlite3.Connection) -> None:
        """Note whether the file has changed in a way that no checkpoint explains.

        A checkpoint, by any program, brings the file's version nearer to that of file and log.
        """
        if (found := self._stat_if_same(self.path)) is None:
            return  # It may be put back.
        if (change := (found.st_ctime_ns, found.st_mtime_ns, found.st_size)) == self._last_change:
            return
        # Through SQLite, because closing the file by other means would drop this process's locks.
        with self._read_only("&immutable=1") as without_log:
            without_log.execute("PRAGMA writable_schema = ON")  # It then reads a growing file.
            version = _Version.of(without_log)
        numbers = zip(self._version, version, _Version.of(db), strict=True)
        self._overwritten |= not all(last <= now <= newest for last, now, newest in numbers)
        self._last_change, self._version = change, version

    @contextmanager
    def closing_writer(self, db: sqlite3.Connection) -> Iterator[None]:
        """Keep the log out of an overwritten file. The last connection to close would mix it in."""
        with ExitStack() as guards:
            with suppress(OSError, sqlite3.Error):
                self.inspect(db)
                if self._overwritten:  # A read-only connection is then the last, and can't.
                    _Version.of(guards.enter_context(self._read_only()))
            self._opened = {self.path: self._opened[self.path]}  # The next log may be a new one.
            yield

    def _read_only(self, options: str = "") -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro{options}", uri=True))

    def _require_in_place(self) -> None:
        if self._overwritten:
            raise Displaced(
                f"Nothing is being saved, because {self.path} was overwritten while in use. "
                "Stop the bot, and restore a backup with `forty-thieves restore`."
            )
        for path in list(self._opened):
            if self._stat_if_same(path) is None:
                raise Displaced(
                    f"Nothing is being saved, because {path} was moved, replaced or deleted "
                    "while in use. Put it back. If this goes on, restart the bot."
                )

    def _stat_if_same(self, path: Path) -> os.stat_result | None:
        """Look at a file, if it is still the one that was opened."""
        try:
            found = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return found if os.path.samestat(found, self._opened.get(path, found)) else None


class _Connection(sqlite3.Connection):
    """The driver's connection, with the file's checks around each commit."""

    file: SqliteFile
    _committed_changes: int | None = None
    """Its count of changed rows at its last commit. A reader never has one."""

    def commit(self) -> None:
        changed = self.total_changes != (self._committed_changes or 0)
        self._committed_changes = self.total_changes
        try:
            self.file.before_commit(self, changed=changed and self.in_transaction)
            super().commit()
        finally:
            self.rollback()
        with suppress(OSError, sqlite3.Error):  # It is saved, and the next commit will look again.
            self.file.inspect(self)  # The commit may have made a checkpoint.

    def close(self) -> None:
        has_written = self._committed_changes is not None
        with self.file.closing_writer(self) if has_written else nullcontext():
            super().close()


async def begin(db: AsyncConnection) -> None:
    """Take the writer's lock, in one trip to its thread. SQLAlchemy would make three."""
    await (await _driver(db)).execute_fetchall("BEGIN IMMEDIATE")


async def empty_log(writer: AsyncConnection, patience: float) -> bool:
    """Move the log into the file, and say whether other connections allowed it.

    Before 3.51.3, SQLite can damage a file if another connection commits meanwhile. So this runs
    on the one connection that writes, and not while another program is writing: a checkpoint that
    can't get the lock would go on without it.
    """
    db = await _driver(writer)
    try:
        await db.execute_fetchall(f"PRAGMA busy_timeout = {_CHECKPOINT_WAITS_MS}")
        await begin(writer)
        await db.commit()  # Like the next, it inspects the file.
        ((busy, _, _),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        await db.commit()
        return not busy
    finally:
        await db.rollback()
        await db.execute_fetchall(f"PRAGMA busy_timeout = {patience * 1000:.0f}")


async def _driver(db: AsyncConnection) -> aiosqlite.Connection:
    return cast("aiosqlite.Connection", (await db.get_raw_connection()).driver_connection)


def _connect(file: SqliteFile, *_: Any, **__: Any) -> sqlite3.Connection:
    """Open a connection, ignoring the engine's path and options: the file knows them better."""
    return file.open()
