"""The daily posts of many servers, through discord.py's own handling of errors and limits."""

import asyncio
import itertools
import sys
from collections import Counter
from contextlib import aclosing

import pytest

from bot.clock import system_clock
from bot.features.daily_post import queries as daily_post_queries
from bot.store import servers
from bot.store.database import Database
from bot.store.schema import jobs
from tests.standin import payloads
from tests.standin.payloads import SERVER_ID
from tests.standin.processes import running, until
from tests.standin.records import reading, settle_dailies, sqlite_url
from tests.support import channels
from tests.support.channels import Channels, Trouble

pytestmark = pytest.mark.slow


HURRIED = """
import bot.cli.commands, bot.chat.pacing as requests
requests.DEADLINE_SECONDS = 4
bot.cli.commands.app(["run"])
"""


async def announce_in(url, ids):
    await channels.announce_in(url, {SERVER_ID + it: it for it in ids})


async def test_no_trouble_in_one_channel_holds_up_another_or_makes_two_posts(tmp_path):
    url, troubled, working = sqlite_url(tmp_path), range(1, 13), range(13, 73)
    await settle_dailies(url)
    async with (
        Channels() as discord,
        running(discord, tmp_path, (sys.executable, "-c", HURRIED)) as bot,
    ):
        kinds = [Trouble.HANGING, Trouble.LIMITED, Trouble.REFUSING]
        discord.troubles = dict(zip(troubled, itertools.cycle(kinds)))
        await announce_in(url, [*troubled, *working])
        await until(lambda: len(discord.posted) == len(working))
        await until(lambda: bot.log.count("TimeoutError") >= len(troubled) // len(kinds))

        # The deadline comes while discord.py holds every request back. A later round still posts.
        discord.troubles[80] = Trouble.ALL_LIMITED
        await announce_in(url, [80])
        await bot.logged("channel 80 will be tried again")
        await announce_in(url, [81])
        await until(lambda: len(discord.posted) == len(working) + 2)

        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert sorted(channel for _, channel in discord.posted) == [*working, 80, 81]
    asked = Counter(channel for _, channel in discord.asked)
    assert {asked[it] for it, kind in discord.troubles.items() if kind is not Trouble.HANGING} == {
        1
    }
    assert " ERROR " not in bot.log


async def test_a_post_whose_answer_was_lost_is_not_doubled_after_a_rate_limit(tmp_path):
    url = sqlite_url(tmp_path)
    await settle_dailies(url)
    await announce_in(url, [1, 2])
    async with Channels() as discord:
        discord.troubles = {1: Trouble.ANSWER_LOST, 2: Trouble.LIMITED}
        async with running(discord, tmp_path) as bot:
            await until(lambda: bot.log.count("will be tried again") == 2)
        discord.troubles = {}
        async with aclosing(Database(url)) as database, database.writing() as db:
            await db.execute(jobs.update().values(not_before=None))  # The limit is over.
        async with running(discord, tmp_path) as bot:
            await until(lambda: len(discord.posted) > 1)
            await announce_in(url, [3])
            await until(lambda: discord.posted[-1][1] == 3)
    async with reading(url) as db:
        found = await daily_post_queries.find_post(db, SERVER_ID + 1, system_clock().date())
    assert str(found.message_id) == discord.posts[0]
    assert sorted(channel for _, channel in discord.posted) == [1, 2, 3]


async def test_a_server_that_removed_the_bot_during_a_break_is_forgotten_and_no_other(tmp_path):
    url, (stays, in_outage, leaves) = sqlite_url(tmp_path), (SERVER_ID + n for n in (0, 100, 200))
    await settle_dailies(url)

    async def until_stored(*expected):
        async with asyncio.timeout(60), reading(url) as db:
            while set(await servers.joined(db)) != set(expected):  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    async with Channels() as discord:
        gateway = discord.gateway
        gateway.servers = [stays, in_outage, leaves]
        async with running(discord, tmp_path) as bot:
            await until_stored(stays, in_outage, leaves)
            gateway.servers, gateway.in_outage = [stays, in_outage], {in_outage}
            await gateway.end_session()
            await until_stored(stays, in_outage)
            await gateway.dispatch(0, "GUILD_CREATE", payloads.server(leaves))
            await until_stored(stays, in_outage, leaves)
    assert bot.log.count("removed the bot") == 1
