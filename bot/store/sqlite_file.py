"""Opens a SQLite file, and notices when it is moved, replaced or deleted.

SQLite writes to the files that it has open, wherever they have gone. But it finds a database's log,
the `-wal` file, by name. So a new connection could pair the log with another file and ruin both.

Everything here waits for the disk, so none of it may run on the event loop.
"""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from bot.store.errors import Displaced

_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "secure_delete = ON",
    "cache_size = -512",  # In KiB, for each connection. The system caches the file once for all.
)
_CHECKPOINT_WAITS_MS = 50
"""Every writer waits while a checkpoint does."""
_ROOM_BYTES = 256 * 1024
"""Several times what a move writes."""


class _Contents(NamedTuple):
    """What tells the file from a backup of it."""

    changed_at: int
    size: int
    schema_version: int


class SqliteFile:
    def __init__(self, path: Path, patience: float) -> None:
        self.path = path
        self._patience = patience
        self._log, self._index = Path(f"{path}-wal"), Path(f"{path}-shm")
        self._opened: dict[Path, os.stat_result] = {}
        self._contents: _Contents | None = None
        self._overwritten = False
        self._rescued_by: str | None = None

    def copy(self) -> "SqliteFile":
        """One for another set of connections, which expects to find the same files."""
        other = SqliteFile(self.path, self._patience)
        other._opened, other._overwritten = self._opened.copy(), self._overwritten
        return other

    def connect(self) -> sqlite3.Connection:
        """Only the first connection may create the file."""
        self._require_same_files()
        if self.has_log() and not _size(self.path):  # SQLite would delete the log.
            raise Displaced(
                f"The database at {self.path} is missing, but its latest moves are still in "
                f"{self._log.name}. Put the database back, or delete that file too."
            )
        db = self._open("mode=rw" if self._opened else "mode=rwc")
        try:
            self._opened.setdefault(self.path, self.path.stat())
            self._require_same_files()  # Again, because the first statement opens the log.
            for pragma in _PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
        except BaseException:
            db.close()
            raise
        return db

    def has_log(self) -> bool:
        return _size(self._log) > 0

    def keeping_log(self) -> closing[sqlite3.Connection]:
        """Keep the last connection that closes from moving the log into the file."""
        self._require_same_files()
        db = self._open("mode=ro")
        _pragma(db, "schema_version")
        return closing(db)

    def require_in_place(self, writer: sqlite3.Connection) -> None:
        """Fail unless what the writer saves would be found at the next start.

        If it wouldn't, undo its transaction and make safe what was saved before.
        """
        try:
            self._require_same_files()
        except Displaced:
            writer.rollback()
            self._rescue(writer)
            raise
        self._rescued_by = None
        if self._log not in self._opened:
            _pragma(writer, "schema_version")  # Once it has read, the log lasts as long as it does.
            if _pragma(writer, "journal_mode") != "wal":
                return
            self._opened |= {it: it.stat() for it in (self._log, self._index)}
        if not self._holds_our_contents(writer):
            self._overwritten = True
            self._require_same_files()

    def writer_closed(self) -> None:
        """The log may now go, as it does with the last connection."""
        self._opened = {it: found for it, found in self._opened.items() if it == self.path}
        self._contents = None

    def empty_log(self, writer: sqlite3.Connection) -> bool:
        """Move the log into the file, and say whether other connections allowed it."""
        self.require_in_place(writer)
        return self._checkpoint(writer, "TRUNCATE")

    def require_room(self) -> None:
        """Fail unless the log could grow. This tries it on a file with no name, beside the log."""
        with tempfile.TemporaryFile(dir=self.path.parent) as trial:
            trial.seek(_size(self._log))
            trial.write(os.urandom(_ROOM_BYTES))  # Some file systems need no room for zeros.
            trial.flush()
            os.fsync(trial.fileno())

    def _open(self, option: str) -> sqlite3.Connection:
        uri = f"file:{quote(os.fsencode(self.path))}?{option}"
        # Left to itself the driver begins too late, and lets half of a failed migration stand.
        return sqlite3.connect(uri, self._patience, isolation_level=None, uri=True)

    def _require_same_files(self) -> None:
        if self._overwritten:
            raise Displaced(
                f"Nothing is being saved, because {self.path} was overwritten while in use. "
                "Stop the bot, and restore a backup with `forty-thieves restore`."
            )
        for path in list(self._opened):
            if not self._is_same(path):
                raise Displaced(
                    f"Nothing is being saved, because {path} was moved, replaced or deleted "
                    "while in use. Put it back. If this goes on, restart the bot."
                )

    def _is_same(self, path: Path) -> bool:
        found = _stat(path)
        return found is not None and os.path.samestat(found, self._opened[path])

    def _holds_our_contents(self, writer: sqlite3.Connection) -> bool:
        """Whether checkpoints can explain how the file has changed since the last look."""
        found, last = self.path.stat(), self._contents
        if last and (found.st_mtime_ns, found.st_size) == (last.changed_at, last.size):
            return True
        version = self._schema_version_without_log()
        if self._is_foreign(version, writer):
            return False
        if last and version == last.schema_version:  # Only VACUUM shortens it, and changes this.
            needed = int(_pragma(writer, "page_count")) * int(_pragma(writer, "page_size"))
            if found.st_size < min(last.size, needed):
                return False
        self._contents = _Contents(found.st_mtime_ns, found.st_size, version)
        return True

    def _schema_version_without_log(self) -> int:
        # Through SQLite, because closing the file by other means would drop this process's locks.
        with closing(self._open("mode=ro&immutable=1")) as db:
            db.execute("PRAGMA writable_schema = ON")  # With this it reads a file that is growing.
            return int(_pragma(db, "schema_version"))

    def _is_foreign(self, version: int, writer: sqlite3.Connection) -> bool:
        """A backup has a later schema version than its database had."""
        oldest = self._contents.schema_version if self._contents else 0
        return not oldest <= version <= int(_pragma(writer, "schema_version"))

    def _rescue(self, writer: sqlite3.Connection) -> None:
        """Make the file whole without its log, wherever either has gone.

        Moving a file to another disk makes a copy, which this can't reach and which still needs
        the log. So the log is emptied only if the file is in place, or another database is there.
        """
        if self._overwritten or self._log not in self._opened:
            return
        mode = self._rescued_by or "FULL"
        if self._is_same(self.path):
            mode = "TRUNCATE"
        elif self._is_same(self._log) and _size(self.path):
            with suppress(sqlite3.DatabaseError):
                if self._is_foreign(self._schema_version_without_log(), writer):
                    mode = "TRUNCATE"
        if mode != self._rescued_by and self._checkpoint(writer, mode):
            self._rescued_by = mode

    def _checkpoint(self, writer: sqlite3.Connection, mode: str) -> bool:
        """Before 3.51.3, SQLite can damage a file if another connection commits meanwhile.

        So this runs on the one connection that writes, and not while another program is writing:
        a checkpoint that can't get the lock would go on without it.
        """
        writer.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_WAITS_MS}")
        try:
            writer.execute("BEGIN IMMEDIATE")
            writer.rollback()
            return not _pragma(writer, f"wal_checkpoint({mode})")
        except sqlite3.OperationalError:
            return False
        finally:
            writer.execute(f"PRAGMA busy_timeout = {self._patience * 1000:.0f}")


def _pragma(db: sqlite3.Connection, name: str) -> int | str:
    value: int | str = db.execute(f"PRAGMA {name}").fetchall()[0][0]
    return value


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _size(path: Path) -> int:
    return found.st_size if (found := _stat(path)) else 0
