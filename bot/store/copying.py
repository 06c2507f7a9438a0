"""Copies a whole database: to a backup file, or into another database."""

import os
from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.engines import Connection
from bot.store.errors import StoreError
from bot.store.schema import metadata
from bot.store.upgrade import Format, inspect_format, upgrade

_BATCH_ROWS = 2_000

Progress = Callable[[str, int, int], None]
"""Told a table's name, the rows copied so far and the rows in all."""


async def back_up(database: Database, target: Path) -> None:
    """Write a consistent copy of a SQLite database, without holding up a bot that is using it."""
    if database.file is None:
        raise StoreError("Only SQLite is backed up this way. For PostgreSQL, use pg_dump.")
    _require_file(database)
    partial = _reserve(target)
    try:
        async with database.reading() as db:
            await db.execute(sa.text("VACUUM INTO :file"), {"file": str(partial)})
        _publish(partial, target)
    finally:
        partial.unlink(missing_ok=True)


async def transfer(source: Database, target: Database, progress: Progress) -> dict[str, int]:
    """Copy every row into an empty database, all or nothing, and return the verified counts."""
    _require_file(source)
    if await inspect_format(source) is Format.EMPTY:
        raise StoreError(f"There is nothing to transfer: {source.location} is empty.")
    if source.location == target.location:
        raise StoreError("A database can't be transferred to itself.")
    await upgrade(source)
    await upgrade(target)
    # Holding the source's write lock keeps a bot that was left running from changing it meanwhile.
    async with target.writing() as new:
        if any([await _count(new, table) for table in metadata.sorted_tables]):
            raise StoreError(f"{target.location} already holds data. Give an empty database.")
        async with source.writing() as old:
            if source.file is None:
                await old.execute(sa.text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
            return {t.name: await _copy(t, old, new, progress) for t in metadata.sorted_tables}


async def _copy(table: sa.Table, old: Connection, new: Connection, progress: Progress) -> int:
    total, done = await _count(old, table), 0
    progress(table.name, done, total)
    async with old.stream(table.select()) as rows:
        async for batch in rows.partitions(_BATCH_ROWS):
            await new.execute(table.insert(), [row._asdict() for row in batch])
            done += len(batch)
            progress(table.name, done, total)
    if (arrived := await _count(new, table)) != total:
        raise StoreError(f"Only {arrived} of {total} {table.name} arrived, so nothing was kept.")
    return total


async def _count(db: Connection, table: sa.Table) -> int:
    return (await db.execute(sa.select(sa.func.count()).select_from(table))).scalar_one()


def _require_file(database: Database) -> None:
    if database.file and not database.file.exists():
        raise StoreError(f"There is no database at {database.location}.")


def _reserve(target: Path) -> Path:
    """An empty file beside the target, that only its owner can read: a backup holds secrets."""
    if target.exists():
        raise StoreError(f"{target} already exists, and a backup never replaces a file.")
    partial = target.with_name(target.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
    except OSError as error:
        raise StoreError(f"Can't write {target}: {error.strerror}.") from None
    return partial


def _publish(partial: Path, target: Path) -> None:
    """Give the copy its name only when all of it is on disk."""
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.rename(target)
