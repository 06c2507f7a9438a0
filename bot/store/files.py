"""A SQLite database as files on a disk: how to read one without changing it, and its lock."""

import os
import re
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from bot.store.errors import StoreError, Unavailable

COMPANIONS = ("-wal", "-shm", "-journal")
"""What SQLite adds to a database's name, for the files that it keeps beside it."""
MOUNTS = Path("/proc/self/mounts")

_SIGNATURE = b"SQLite format 3\0"
_JOURNAL_MODE_AT = 18
_ROLLBACK_JOURNAL = b"\1"
_ROOM_BYTES = 256 * 1024
"""Several times what a move writes."""


def companion(file: Path, ending: str) -> Path:
    return file.with_name(file.name + ending)


def size(file: Path) -> int:
    """A file's size, or 0 if there is none."""
    return file.stat().st_size if file.exists() else 0


def require_room(file: Path) -> None:
    """Fail unless a database's log could grow. This tries it on a file with no name beside it."""
    with tempfile.TemporaryFile(dir=file.parent) as trial:
        trial.seek(size(companion(file, "-wal")))
        trial.write(os.urandom(_ROOM_BYTES))  # Some file systems need no room for zeros.
        trial.flush()
        os.fsync(trial.fileno())


def backup_folder(file: Path) -> Path:
    return file.with_name("backups")


def copy_to(target: Path) -> sa.TextClause:
    """The statement that writes a backup. A plain name would be in UTF-8, whatever the locale."""
    return sa.text("VACUUM INTO :file").bindparams(file=target.absolute().as_uri())


def has_stray_log(file: Path) -> bool:
    """Whether a backup lies under another database's `-wal` file, which SQLite would mix in."""
    return bool(size(companion(file, "-wal"))) and is_backup(file)


def is_backup(file: Path) -> bool:
    """Whether a file is a SQLite database that is not in WAL mode, as one that has been served is.

    Call it only while this process has no connection to the file: closing a file drops its locks.
    """
    try:
        with file.open("rb") as opened:
            header = opened.read(_JOURNAL_MODE_AT + 1)
    except OSError:
        return False
    return header.startswith(_SIGNATURE) and header[_JOURNAL_MODE_AT:] == _ROLLBACK_JOURNAL


def require_writable(file: Path) -> None:
    """Fail unless a database, and the files beside it, can be written and would last."""
    if not (os.access(file.parent, os.W_OK) and file.parent.is_dir()):
        problem = "its folder is missing or read-only"
    elif file.is_dir():
        problem = "it is a folder"
    elif file.exists() and not os.access(file, os.W_OK):
        problem = "it is read-only, or another user's"
    elif _is_mounted(file):
        problem = (
            "only the file is mounted, so the latest moves and the backups, which lie beside it, "
            "would be lost with the container. Mount the folder that holds it instead"
        )
    else:
        return
    raise StoreError(f"Can't write the database at {file}: {problem}.")


def _is_mounted(file: Path) -> bool:
    """Whether Linux lists a file as a mount point. `ismount` misses one from the same disk."""
    if not MOUNTS.exists():
        return False
    listed_as = re.sub(rb"[ \t\n\\]", lambda it: b"\\%03o" % ord(it[0]), os.fsencode(file))
    return any(line.split(b" ")[1] == listed_as for line in MOUNTS.read_bytes().splitlines())


@contextmanager
def read_only(file: Path, *, ignore_log: bool = False) -> Iterator[sa.Connection]:
    """A connection that changes no byte. An ordinary one moves the `-wal` into the database."""
    log, index, journal = (companion(file, ending).exists() for ending in COMPANIONS)
    if ignore_log or not (log or journal):
        options = "mode=ro&immutable=1"  # Otherwise SQLite would leave a new -wal file behind.
    else:
        options = "mode=ro&readonly_shm=1" if index else "mode=ro"
    address = f"{file.absolute().as_uri()}?{options}"
    engine = sa.create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(address, uri=True),
        poolclass=sa.NullPool,
        hide_parameters=True,
    )
    with engine.connect() as db:
        yield db


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    if path.is_dir() and sys.platform == "win32":
        return  # Windows can't open a folder.
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def in_use(file: Path) -> AbstractContextManager[None]:
    """Keep a restore out while the block runs. Several processes may do this at once."""
    restoring = Unavailable(f"A backup is being restored to {file}. Try again when that is done.")
    return _locked(file, "BEGIN", restoring)


def alone(file: Path) -> AbstractContextManager[None]:
    """Keep every other process out while the block runs."""
    running = StoreError(f"The bot is running on {file}, or another command is. Stop it first.")
    return _locked(file, "BEGIN EXCLUSIVE", running)


@contextmanager
def _locked(file: Path, begin: str, refusal: StoreError) -> Iterator[None]:
    """Hold SQLite's own lock on an empty file. Every system frees it when its process dies."""
    lock = companion(file, "-lock")
    try:
        db = sqlite3.connect(lock, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise StoreError(f"Can't open {lock}: {error}.") from None
    with closing(db):
        try:
            for statement in ("PRAGMA journal_mode = OFF", begin, "SELECT * FROM sqlite_master"):
                db.execute(statement)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise refusal from None
            raise StoreError(f"Can't lock {lock}: {error}.") from None
        yield
