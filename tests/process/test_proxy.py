"""DISCORD_PROXY, with a proxy on loopback in front of the stand-in."""

import asyncio
import base64
import logging
import re

import aiohttp
import pytest
import yarl

from bot.cli.running import DiscreetFormatter
from tests.standin.processes import running, started
from tests.standin.relay import pass_on
from tests.support.room import settings_for

pytestmark = pytest.mark.slow


PASSWORD = "hunter2"
CREDENTIALS = base64.b64encode(f"me:{PASSWORD}@".encode()).decode()


class Proxy:
    """It passes everything on to the stand-in, and keeps a copy."""

    def __init__(self, discord):
        self.url, self.seen, self.refusing = "", b"", False
        self._port = yarl.URL(discord.url).port

    async def join(self, from_bot, to_bot):
        if self.refusing:
            await from_bot.readuntil(b"\r\n\r\n")
            to_bot.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            to_bot.close()
            return
        from_discord, to_discord = await asyncio.open_connection("127.0.0.1", self._port)
        answering = asyncio.create_task(pass_on(from_discord, to_bot))
        while chunk := await from_bot.read(2**16):
            self.seen += chunk
            to_discord.write(chunk)
        to_discord.close()
        await answering


@pytest.fixture
async def proxy(discord):
    proxy = Proxy(discord)
    server = await asyncio.start_server(proxy.join, "127.0.0.1", 0)
    proxy.url = f"http://me:{PASSWORD}%40@127.0.0.1:{server.sockets[0].getsockname()[1]}"
    yield proxy
    server.close()


async def test_every_request_and_the_gateway_go_through_the_proxy(discord, proxy, tmp_path):
    async with running(discord, tmp_path, discord_proxy=proxy.url, log_level="debug") as bot:
        table = await (await discord.player().slash("play")).tap("Draw")
        assert "gave up" in (await table.give_up()).text
    passed_on = re.findall(rb"[A-Z]+ http://[\d.:]+/api/v10(\S+?)(?:\?\S*)? HTTP/1.1", proxy.seen)
    assert {it.decode() for it in passed_on} >= {it.path for it in discord.requests}
    assert re.search(rb"GET \w+://[\d.:]+/gateway", proxy.seen)
    assert f"Proxy-Authorization: Basic {CREDENTIALS}".encode() in proxy.seen
    assert PASSWORD not in bot.log


async def test_a_proxy_that_refuses_is_reported_without_its_password(discord, proxy, tmp_path):
    proxy.refusing = True
    async with started(discord, tmp_path, discord_proxy=proxy.url, log_level="debug") as bot:
        assert await bot.exit_code() == 1
    assert "407 Proxy Authentication Required" in bot.log
    assert PASSWORD not in bot.log


async def test_the_error_of_a_refused_tunnel_is_logged_without_the_password(discord, proxy):
    proxy.refusing = True
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.ClientHttpProxyError) as refusal:
            await session.get(discord.url.replace("http", "https"), proxy=proxy.url)
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "%s %r", (refusal.value,) * 2, None)
    written = DiscreetFormatter(settings_for("")).format(record)
    assert "407" in written
    assert not re.search(f"{PASSWORD}|{CREDENTIALS}", written)
