"""The load of `bench.load` on PostgreSQL, with one process and with two.

Run as `python -m bench.postgres`, with TEST_POSTGRES_URL naming a server on this machine.
"""

import asyncio
import gc
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bench.brief import size
from bench.crowd import Crowd
from bench.load import RATES, holds
from tests.standin.processes import started
from tests.standin.records import settle_dailies
from tests.standin.server import StandIn
from tests.support.databases import POSTGRES_URL, empty_postgres

PLAYERS = size(200, 10)
SECONDS = size(20, 1)


def server_seconds(url):
    """The CPU time of the server's processes that serve this database."""
    name, total = url.rpartition("/")[2], 0
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.name() == "postgres" and name in " ".join(process.cmdline()):
                total += sum(process.cpu_times()[:2])
    return total


async def measure(processes, folder):
    print(f"{processes} process{'es' * (processes > 1)}")
    async with empty_postgres() as url, StandIn(record=False) as discord, AsyncExitStack() as stack:
        await settle_dailies(url)
        bots = []
        for shard in range(processes):
            bot = started(discord, folder, database_url=url, shard_count=processes, shard_ids=shard)
            bots.append(await stack.enter_async_context(bot))
            await bots[-1].connected(shard)
        crowd = await Crowd(discord, shards=processes).gather(PLAYERS)
        meters = {"ms in PostgreSQL": lambda: server_seconds(url) * 1000}
        for rate in RATES:
            if not await holds(crowd, bots, rate, SECONDS, meters):
                break
        assert not any(" ERROR " in bot.log for bot in bots)


async def main():
    gc.disable()  # A pause in the stand-in would be blamed on the bot.
    with TemporaryDirectory() as folder:
        for processes in (1, 2):
            await measure(processes, Path(folder))


if __name__ == "__main__":
    if not POSTGRES_URL:
        sys.exit("Set TEST_POSTGRES_URL to a PostgreSQL server on this machine.")
    asyncio.run(main())
