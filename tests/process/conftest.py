"""A bot takes seconds to start, so tests share one unless they would harm it."""

from typing import NamedTuple

import pytest_asyncio

from tests.standin.processes import Bot, running
from tests.standin.records import settle_dailies, sqlite_url
from tests.standin.server import StandIn


class Host(NamedTuple):
    discord: StandIn
    bot: Bot
    url: str
    metrics_port: int


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def host(tmp_path_factory, unused_tcp_port_factory):
    """A running bot. A module that uses it must run its tests on the session's event loop.

    The stand-in answers no heartbeat while other modules run, so the bot isn't kept for the next.
    """
    folder, port = tmp_path_factory.mktemp("host"), unused_tcp_port_factory()
    await settle_dailies(sqlite_url(folder))
    async with (
        StandIn() as discord,
        running(discord, folder, metrics_port=port, log_level="debug") as bot,
    ):
        yield Host(discord, bot, sqlite_url(folder), port)


@pytest_asyncio.fixture
async def discord():
    """A stand-in with no bot yet."""
    async with StandIn() as discord:
        yield discord
