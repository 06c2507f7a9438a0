"""Tells an outage from a bug, and words each without quoting a parameter or a row."""

import sqlite3

from sqlalchemy import exc

from bot.store.errors import Damaged, QueryFailed, Unavailable

_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SQLITE_OUTAGES = (
    *_SQLITE_DAMAGE,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)
_PRIMARY_CODE = 0xFF
READ_ONLY = "25006"
DISK_FULL = "53100"
_POSTGRESQL_OUTAGES = (  # The starts of SQLSTATEs.
    "08",  # The connection failed.
    READ_ONLY,
    "25P03",  # The server ended an idle transaction.
    "40",  # Rolled back, for a deadlock or a conflict.
    "53",  # Out of disk, memory or connections.
    "55P03",  # A lock was not free in time.
    "57",  # Cancelled, or shutting down.
    "58",  # An I/O error.
    "XX001",  # A corrupt table.
    "XX002",  # A corrupt index.
)
_BAD_VALUE = "22"
_BAD_STATEMENT = "42"


def is_outage(error: Exception) -> bool:
    """Whether the connection, a lock or the disk is at fault, and not the query."""
    if isinstance(error, OSError | exc.TimeoutError):
        return True
    if isinstance(error, exc.DBAPIError) and error.connection_invalidated:
        return True
    return _code(error) in _SQLITE_OUTAGES or sqlstate(error).startswith(_POSTGRESQL_OUTAGES)


def unavailable(error: Exception, location: str) -> Unavailable:
    cause = _summary(error) or "it didn't answer"
    if _code(error) in _SQLITE_DAMAGE:
        return damaged(location, cause)
    return Unavailable(f"Can't use the database at {location}: {cause}")


def damaged(location: str, cause: str) -> Damaged:
    return Damaged(f"The database at {location} is damaged: {cause}. Restore a backup.")


def query_failed(error: Exception, location: str) -> QueryFailed:
    failure = QueryFailed(f"A query failed in the database at {location}: {_summary(error)}")
    if statement := getattr(error, "statement", None):
        failure.add_note(statement)
    return failure.with_traceback(error.__traceback__)


def may_quote_values(error: Exception) -> bool:
    """Whether an error may quote stored values. PostgreSQL's do, unless the statement is bad."""
    return sqlstate(error)[:2] not in ("", _BAD_STATEMENT)


def sqlstate(error: Exception) -> str:
    """Return PostgreSQL's code for an error, if it has one."""
    return getattr(_original(error), "sqlstate", None) or ""


def _summary(error: Exception) -> str:
    if (state := sqlstate(error)).startswith(_BAD_VALUE):
        return f"a value doesn't suit its type (SQLSTATE {state})"
    # Only the first line: after it, PostgreSQL may quote the row.
    return str(_original(error)).partition("\n")[0]


def _code(error: Exception) -> int:
    return getattr(_original(error), "sqlite_errorcode", sqlite3.SQLITE_OK) & _PRIMARY_CODE


def _original(error: Exception) -> object:
    return getattr(error, "orig", error)
