import logging
from contextlib import aclosing

import pytest

from bot.store.database import Database
from tests.support.room import open_room


@pytest.fixture
async def database(database_url):
    async with aclosing(Database(database_url)) as database:
        yield database


@pytest.fixture
async def room(migrated_url):
    # With one seed, any day's game that a test doesn't set is searched for only once.
    async with open_room(migrated_url, daily_seed="The same for all the tests' rooms") as room:
        await room.set_daily()
        yield room


@pytest.fixture
def ann(room):
    return room.player("Ann")


@pytest.fixture
def bob(room):
    return room.player("Bob")


@pytest.fixture(autouse=True)
def unpaced(monkeypatch):
    """The pace of requests is kept in real time, which only its own test need wait for."""
    monkeypatch.setattr("bot.chat.pacing.REQUESTS_A_SECOND", 10**6)


@pytest.fixture(autouse=True)
def no_hidden_failure(caplog):
    """The bot answers a bug with an apology, which a test must not mistake for success."""
    yield
    assert [it for it in caplog.get_records("call") if it.levelno >= logging.ERROR] == []
