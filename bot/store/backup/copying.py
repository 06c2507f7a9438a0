"""Copies a whole database: to a backup file, or into another database."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import files, gone_back
from bot.store.checking import examine, examine_file, examine_server
from bot.store.database import Database
from bot.store.engines import Connection
from bot.store.errors import StoreError
from bot.store.schema import announcements, challenges, metadata, players
from bot.store.upgrade import Format, upgrade

_BATCH_ROWS = 2_000
_MADE_BY_PEOPLE = (players, challenges, announcements)
"""A bot that was only started has rows in other tables, such as its secret and its first deals."""

Progress = Callable[[str, int, int], None]
"""Told a table's name, the rows copied so far and the rows in all."""


class _Batch(NamedTuple):
    table: sa.Table
    total: int
    rows: list[dict[str, Any]]


async def back_up(database: Database, target: Path) -> None:
    """Check a SQLite database, and copy it to a new file."""
    if database.file is None:
        raise StoreError("Only SQLite is backed up this way. For PostgreSQL, use pg_dump.")
    await examine_source(database)
    if await asyncio.to_thread(target.exists):
        raise StoreError(f"{target} already exists, and a backup never replaces anything.")
    await write_backup(database, target)


async def write_backup(database: Database, target: Path) -> None:
    """Write a consistent copy of a sound database, without holding up a bot that is using it."""
    with _new_file(target, await size_of(database)) as partial:
        async with database.for_upkeep() as own, own.reading() as db:
            try:
                await db.execute(files.copy_to(partial))
            except exc.OperationalError as error:
                # All of the database has just been read, so the fault is at the other end.
                raise StoreError(f"Can't write {target}: {error.orig}.") from None
        await asyncio.to_thread(files.sync, partial)


async def size_of(database: Database) -> int:
    """About how many bytes a backup of a SQLite database takes."""
    query = sa.text(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    async with database.reading() as db:
        return int((await db.execute(query)).scalar_one())


async def examine_source(database: Database) -> None:
    """Fail unless a database that is not yet in use can be copied. Its encoding doesn't matter."""
    if database.file and not os.access(database.file, os.R_OK):
        raise StoreError(f"There is no database that can be read at {database.location}.")
    if database.file:
        found = await asyncio.to_thread(examine_file, database.file)
    else:
        found = await examine_server(database)
    if found is Format.EMPTY:
        raise StoreError(f"There is nothing to copy: {database.location} is empty.")


async def transfer(source: Database, target: Database, progress: Progress) -> dict[str, int]:
    """Copy every row into an unused database, all or nothing, and return the verified counts."""
    await examine_source(source)
    if source.location == target.location:
        raise StoreError("A database can't be transferred to itself.")
    await examine(target)
    await upgrade(target)
    async with target.for_upkeep() as own, own.writing() as db:
        if any([await _count(db, table) for table in _MADE_BY_PEOPLE]):
            raise StoreError(f"{target.location} already holds data. Give an empty database.")
        for table in reversed(metadata.sorted_tables):
            await db.execute(table.delete())
        totals = await _copy(source, db, progress)
        for table, total in totals.items():
            if (arrived := await _count(db, table)) != total:
                raise StoreError(f"{arrived} of {total} {table.name} arrived, so none were kept.")
    return {table.name: total for table, total in totals.items()}


async def _copy(source: Database, target: Connection, progress: Progress) -> dict[sa.Table, int]:
    """Return how many rows the source says that each table has."""
    totals = dict.fromkeys(metadata.sorted_tables, 0)
    done = totals.copy()
    async with aclosing(_read_all(source)) as batches:
        async for table, total, rows in batches:
            await target.execute(table.insert(), rows)
            totals[table] = total
            done[table] += len(rows)
            progress(table.name, done[table], total)
    return totals


async def _read_all(source: Database) -> AsyncGenerator[_Batch, None]:
    """Every row as it stood at one moment, owners first.

    As a generator it never sees the target's failures, which it would blame on the source.
    """
    await upgrade(source)
    async with source.for_upkeep() as own, own.writing() as db:
        if source.file is None:
            await db.execute(sa.text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
        if await gone_back.is_noted(db):  # Its log of deletions would stay behind.
            raise StoreError(f"{source.location} is a backup. Run the bot on it once, and stop it.")
        for table in metadata.sorted_tables:
            total = await _count(db, table)
            async with db.stream(table.select()) as rows:
                async for batch in rows.partitions(_BATCH_ROWS):
                    yield _Batch(table, total, [row._asdict() for row in batch])


async def _count(db: Connection, table: sa.Table) -> int:
    return (await db.execute(sa.select(sa.func.count()).select_from(table))).scalar_one()


@contextmanager
def _new_file(target: Path, size: int) -> Iterator[Path]:
    """A file to fill, that only its owner can read. It takes its name when the block ends."""
    try:
        if (free := shutil.disk_usage(target.parent).free) < size:
            raise StoreError(
                f"Can't write {target}: it needs {size >> 10:,} KiB, "
                f"and its disk has {free >> 10:,} KiB free."
            )
        with tempfile.TemporaryDirectory(".partial", f"{target.name}.", target.parent) as folder:
            partial = Path(folder, target.name)
            partial.touch(mode=0o600)
            yield partial
            partial.replace(target)
    except OSError as error:
        raise StoreError(f"Can't write {target}: {error.strerror}.") from None
