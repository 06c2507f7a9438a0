"""The daily posts of many servers, through discord.py's own handling of errors and limits."""

import itertools
import re
import sys
from collections import Counter
from contextlib import aclosing

from bot.store import announcements
from bot.store.database import Database
from bot.store.records import Announcement
from tests.channels import Channels, Trouble
from tests.standin.payloads import SERVER_ID
from tests.standin.processes import running, until
from tests.standin.records import settle_dailies, sqlite_url

HURRIED = """
import bot.app, bot.cli, bot.chat.pacing as requests
bot.app._ANNOUNCING_SECONDS, requests.DEADLINE_SECONDS = 0.2, 4
bot.cli.app(["run"])
"""


async def announce_in(url, channels):
    async with aclosing(Database(url)) as database, database.writing() as db:
        for channel in channels:
            await announcements.save(db, Announcement(SERVER_ID + channel, channel, hour=0))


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
        await until(lambda: bot.log.count("may be lost") == len(troubled) // len(kinds))

        # The deadline comes while discord.py holds every request back. A later round still posts.
        discord.troubles[80] = Trouble.ALL_LIMITED
        await announce_in(url, [80])
        await bot.logged(f"server {SERVER_ID + 80} may be lost")
        await announce_in(url, [81])
        await until(lambda: len(discord.posted) > len(working))

        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert Counter(channel for _, channel in discord.asked) == Counter(
        [*troubled, *working, 80, 81]
    )
    assert " ERROR " not in bot.log


async def test_a_post_whose_answer_was_lost_is_not_sent_again_after_a_rate_limit(
    tmp_path,
):
    url, hurried = sqlite_url(tmp_path), (sys.executable, "-c", HURRIED)
    await settle_dailies(url)
    await announce_in(url, [1, 2])
    async with Channels() as discord:
        discord.troubles = {1: Trouble.ANSWER_LOST, 2: Trouble.LIMITED}
        async with running(discord, tmp_path, hurried) as bot:
            await until(lambda: len(re.findall("may be lost|tried again", bot.log)) == 2)
        discord.troubles = {}
        async with running(discord, tmp_path, hurried) as bot:  # A restart forgets the back-off.
            await until(lambda: len(discord.posted) > 1)
            await announce_in(url, [3])
            await until(lambda: discord.posted[-1][1] == 3)
    assert sorted(channel for _, channel in discord.posted) == [1, 2, 3]
