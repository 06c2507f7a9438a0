"""Fills a database with every kind of row, and reads back all that one holds."""

import sqlite3
from collections import Counter
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bot.store.backup.copying import transfer
from bot.store.database import Database
from bot.store.schema import metadata
from tests.support.databases import empty_postgres

_FIXTURES = Path(__file__).parents[1] / "bot/store"


def restore(number, file):
    """Return the URL of a new SQLite file, as a release with this format left it."""
    dump = (_FIXTURES / f"format_{number}.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(file)) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {dump}")
    return f"sqlite:///{file}"


def restore_format_1(file):
    return restore(1, file)


@asynccontextmanager
async def restored(number, where, file):
    """The URL of a database in an old format: "sqlite", "postgresql", or "transferred" to that."""
    old_url = restore(number, file)
    if where == "sqlite":
        yield old_url
        return
    async with empty_postgres() as url:
        if where == "transferred":
            await copy(old_url, url)
        else:
            async with aclosing(Database(url)) as database, database.writing() as db:
                await db.run_sync(_copy_as_it_is, old_url, number)
        yield url


def _copy_as_it_is(db, source_url, number):
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "migrations:.")
    command.upgrade(config, str(number))
    old = sa.MetaData()
    with sa.create_engine(source_url, poolclass=sa.NullPool).connect() as source:
        old.reflect(source, only=lambda name, _: name != "alembic_version")
        for table in old.sorted_tables:
            if rows := source.execute(table.select()).mappings().all():
                db.execute(table.insert(), list(map(dict, rows)))


async def copy(source_url, target_url, progress=lambda *_: None):
    async with aclosing(Database(source_url)) as source, aclosing(Database(target_url)) as target:
        return await transfer(source, target, progress)


async def contents(url):
    """Each table's rows, in no order."""
    async with aclosing(Database(url)) as database, database.reading() as db:
        tables = metadata.sorted_tables
        return {it.name: Counter(map(tuple, await db.execute(it.select()))) for it in tables}
