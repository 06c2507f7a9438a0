"""Fills a database with every kind of row, and reads back all that one holds."""

import sqlite3
from collections import Counter
from contextlib import aclosing, closing
from pathlib import Path

from bot.store.copying import transfer
from bot.store.database import Database
from bot.store.schema import metadata

FORMAT_1 = Path(__file__).with_name("format_1.sql")


def restore_format_1(file):
    """Return the URL of a new SQLite file, as the first release left it."""
    with closing(sqlite3.connect(file)) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {FORMAT_1.read_text(encoding='utf-8')}")
    return f"sqlite:///{file}"


async def copy(source_url, target_url, progress=lambda *_: None):
    async with aclosing(Database(source_url)) as source, aclosing(Database(target_url)) as target:
        return await transfer(source, target, progress)


async def contents(url):
    """Each table's rows, in no order."""
    async with aclosing(Database(url)) as database, database.reading() as db:
        tables = metadata.sorted_tables
        return {it.name: Counter(map(tuple, await db.execute(it.select()))) for it in tables}
