"""Copies a whole database: to a backup file, or into another database."""

import os
import tempfile
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.engines import Connection
from bot.store.errors import StoreError
from bot.store.schema import games, metadata
from bot.store.upgrade import Format, inspect_format, upgrade

_BATCH_ROWS = 2_000

Progress = Callable[[str, int, int], None]
"""Told a table's name, the rows copied so far and the rows in all."""


class _Batch(NamedTuple):
    table: sa.Table
    total: int
    rows: list[dict[str, Any]]


async def back_up(database: Database, target: Path) -> None:
    """Write a consistent copy of a SQLite database, without holding up a bot that is using it."""
    if database.file is None:
        raise StoreError("Only SQLite is backed up this way. For PostgreSQL, use pg_dump.")
    _require_file(database)
    await database.scan()
    async with database.reading() as db:
        if not await db.run_sync(lambda it: sa.inspect(it).has_table(games.name)):
            raise StoreError(f"There is nothing to back up: {database.location} is empty.")
    with _new_file(target) as partial:
        async with database.reading() as db:
            await db.execute(sa.text("VACUUM INTO :file"), {"file": str(partial)})


async def transfer(source: Database, target: Database, progress: Progress) -> dict[str, int]:
    """Copy every row into an empty database, all or nothing, and return the verified counts."""
    _require_file(source)
    await source.scan()
    if await inspect_format(source) is Format.EMPTY:
        raise StoreError(f"There is nothing to transfer: {source.location} is empty.")
    if source.location == target.location:
        raise StoreError("A database can't be transferred to itself.")
    await upgrade(target)
    async with target.for_upkeep() as own, own.writing() as db:
        if any([await _count(db, table) for table in metadata.sorted_tables]):
            raise StoreError(f"{target.location} already holds data. Give an empty database.")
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
        for table in metadata.sorted_tables:
            total = await _count(db, table)
            async with db.stream(table.select()) as rows:
                async for batch in rows.partitions(_BATCH_ROWS):
                    yield _Batch(table, total, [row._asdict() for row in batch])


async def _count(db: Connection, table: sa.Table) -> int:
    return (await db.execute(sa.select(sa.func.count()).select_from(table))).scalar_one()


def _require_file(database: Database) -> None:
    if database.file and not os.access(database.file, os.R_OK):
        raise StoreError(f"There is no database that can be read at {database.location}.")


@contextmanager
def _new_file(target: Path) -> Iterator[Path]:
    """A file to fill, that only its owner can read. It takes its name once it is all on disk."""
    try:
        if target.exists():
            raise StoreError(f"{target} already exists, and a backup never replaces anything.")
        with tempfile.TemporaryDirectory(".partial", f"{target.name}.", target.parent) as folder:
            partial = Path(folder, target.name).absolute()
            partial.touch(mode=0o600)
            yield partial
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.rename(target)
    except OSError as error:
        raise StoreError(f"Can't write {target}: {error.strerror}.") from None
