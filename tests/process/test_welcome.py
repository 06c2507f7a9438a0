import asyncio

import pytest

from tests.standin import payloads
from tests.standin.payloads import SERVER_ID
from tests.standin.processes import running, until

pytestmark = pytest.mark.slow


SETTLING_SECONDS = 3
"""After connecting, discord.py holds back the servers' events for two seconds."""


async def test_a_server_is_greeted_when_it_adds_the_bot_and_never_again(discord, tmp_path):
    joined = payloads.server(SERVER_ID)
    del joined["unavailable"]  # That is how Discord tells of a real join.
    discord.gateway.servers = []
    async with running(discord, tmp_path) as bot:
        await bot.logged("add it to a server with this link")
        await discord.gateway.dispatch(0, "GUILD_CREATE", joined)
        await until(lambda: discord.posts)
        discord.gateway.servers.append(SERVER_ID)
        await discord.gateway.end_session()
        await bot.connected()
        await asyncio.sleep(SETTLING_SECONDS)
    async with running(discord, tmp_path):
        await asyncio.sleep(SETTLING_SECONDS)
    assert len(discord.posts) == 1
