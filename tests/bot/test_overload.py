"""What a player and a host are told when a request waits too long for its turn at the database."""

import asyncio
from contextlib import suppress

import pytest

from bot.app import build
from bot.chat import errors
from bot.store import engines
from bot.store.errors import Unavailable
from tests.support.room import settings_for

PATIENCE_SECONDS = 2


@pytest.fixture
def no_hidden_failure():
    """The overload is logged as an error."""


@pytest.fixture
async def app(tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", PATIENCE_SECONDS)
    async with build(settings_for(f"sqlite:///{tmp_path}/games.db")) as app:
        yield app


async def behind_two_writers(app, first_takes):
    """The answer to a request, and the health, when the second writer outlasts them both."""

    async def write(seconds):
        with suppress(Unavailable):
            async with app.services.database.writing():
                await asyncio.sleep(seconds)

    async def request():
        with pytest.raises(Unavailable) as failure:
            async with app.services.database.writing():
                pass
        return errors.explain(failure.value).message.text

    writers = [asyncio.create_task(write(seconds)) for seconds in (first_takes, 60)]
    answers = await asyncio.gather(request(), app.trouble())
    for writer in writers:
        writer.cancel()
    await asyncio.wait(writers)
    return answers


@pytest.mark.parametrize(
    ("share", "told"),
    [
        (0.6, ("I'm too busy", "Overloaded: the database is answering", "overloaded")),
        (0.1, ("I can't use my database", "it didn't answer", "the database is unavailable")),
    ],
    ids=["moving too slowly", "stopped"],
)
async def test_a_slow_queue_is_an_overload_and_a_stopped_one_an_outage(app, caplog, share, told):
    reason, logged, trouble = told
    answer, health = await behind_two_writers(app, first_takes=share * PATIENCE_SECONDS)
    assert f"**not saved**, because {reason}" in answer
    assert logged in caplog.text
    assert health == trouble
    await app.services.database.ping()
