import psutil
import pytest

from tests.standin.processes import eventually, started
from tests.standin.watching import health, metrics

pytestmark = pytest.mark.slow


on_the_shared_bot = pytest.mark.asyncio(loop_scope="session")


@on_the_shared_bot
async def test_the_bot_listens_on_loopback_alone(host):
    sockets = host.bot.process.net_connections()
    listening = [tuple(it.laddr) for it in sockets if it.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", host.metrics_port)]


@on_the_shared_bot
async def test_health_follows_the_connection_to_discord(host):
    async def answers(*expected):
        await eventually(lambda: health(host.metrics_port), expected)

    await answers(200, "ok\n")
    host.discord.gateway.reachable.clear()
    await host.discord.gateway.ask_to_reconnect()
    try:
        await answers(503, "not connected to Discord\n")
    finally:
        host.discord.gateway.reachable.set()
        await host.bot.connected()
    await answers(200, "ok\n")


@on_the_shared_bot
async def test_metrics_count_interactions_by_their_result(host):
    async def when_idle():
        async def under_way():
            return (await metrics(host.metrics_port))["forty_thieves_under_way"]

        await eventually(under_way, 0)
        return await metrics(host.metrics_port)

    ann, before = host.discord.player(), await when_idle()
    await ann.slash("move", moves="d")
    await (await ann.slash("daily")).tap("Draw")
    after = await when_idle()
    names = ("interactions_total answered", "interactions_total refused", "answer_seconds_count")
    names = [f"forty_thieves_{name}" for name in names]
    assert [after[name] - before.get(name, 0) for name in names] == [2, 1, 3]


async def test_a_port_that_is_taken_gives_one_clear_message(discord, tmp_path):
    taken = discord.url.rpartition(":")[2]
    async with started(discord, tmp_path, metrics_port=taken) as bot:
        assert await bot.exit_code() == 2
    assert bot.log.splitlines()[-1].startswith(f"METRICS_PORT: can't listen on 127.0.0.1:{taken}")
    assert "Traceback" not in bot.log
