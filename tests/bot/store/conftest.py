from contextlib import aclosing

import pytest

from bot.store.database import Database
from tests.support.contents import copy, restore_format_1
from tests.support.databases import migrated_sqlite


@pytest.fixture
def old_url(tmp_path):
    return restore_format_1(tmp_path / "old.db")


@pytest.fixture
async def old(old_url, tmp_path):
    """A SQLite database with every kind of row, opened as the bot opens it."""
    await migrated_sqlite(tmp_path / "old.db")
    async with aclosing(Database(old_url)) as database:
        yield database


@pytest.fixture
async def filled(database, database_url, old_url, tmp_path):
    """The same rows, in each kind of database."""
    await copy(await migrated_sqlite(tmp_path / "old.db"), database_url)
    return database


@pytest.fixture
def no_hidden_failure():
    """These tests cause failures on purpose, which are logged as errors."""
