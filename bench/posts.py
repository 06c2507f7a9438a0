"""Sending the daily posts, and what marking them costs. Run as `python -m bench.posts`."""

import asyncio
import gc
import itertools
import random
import sqlite3
import statistics
import time
from contextlib import aclosing, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bench.brief import size
from bench.population import FIRST_SERVER, PLAYERS_A_SERVER, add_games, populate
from bench.stage import cpu_seconds
from bot.app import HOOKS
from bot.clock import DAY, Calendar, system_clock
from bot.features.daily_post import service as daily_post
from bot.features.leaderboards.service import CHAMPIONS_DAYS
from bot.games.services import Services
from bot.games.users import MEMBERSHIP
from bot.store import jobs
from bot.store.database import Database
from bot.store.records.jobs import Work
from bot.workers import Workers
from tests.standin.processes import running
from tests.standin.records import settle_dailies
from tests.support.channels import Channels, Trouble

CHANNELS = size(1_000, 10)
ONE_IN = 10
TROUBLES = (Trouble.HANGING, Trouble.FAILING, Trouble.LIMITED, Trouble.REFUSING)
PATIENCE_SECONDS = 600
SERVERS = size(10_000, 50)
REPEATS = size(7, 1)
ALL_DUE = """
INSERT OR REPLACE INTO jobs (work, key, server_id, channel_id, due_at)
SELECT 'post', server_id, server_id, channel_id, '2000-01-01 00:00:00.000000' FROM announcements
"""


def execute(file, statement, *values):
    with closing(sqlite3.connect(file, timeout=60)) as db, db:
        return db.execute(statement, values).fetchall()


def add_champions(file, month):
    """Give each server a new member who played both games on enough days of the month."""
    chance, now = random.Random(0), system_clock()
    days = [month + DAY * number for number in range(CHAMPIONS_DAYS)]
    with closing(sqlite3.connect(file)) as db, db:
        (last,) = db.execute("SELECT max(id) FROM players").fetchone()
        for player, server in enumerate(range(FIRST_SERVER, FIRST_SERVER + CHANNELS), last + 1):
            db.execute(
                "INSERT INTO players (id, name, autoplay, deck, display, named, streak,"
                " best_streak) VALUES (?, 'Champion', 1, 'four-colour', 'picture', 1, 0, 0)",
                (player,),
            )
            db.execute(
                "INSERT INTO members (server_id, player_id, name, seen)"
                " VALUES (?, ?, 'Champion', ?)",
                (server, player, str(now.date())),
            )
            add_games(db, chance, player, itertools.product(days, ("daily", "puzzle")), now)


async def report_sending(file, title, crowned):
    """All fall due at once. Each server has its members' results to show."""
    channels = range(FIRST_SERVER, FIRST_SERVER + CHANNELS)
    for table in ("posts", "servers", "jobs"):
        execute(file, f"DELETE FROM {table}")
    execute(file, "UPDATE announcements SET off = 1, refused_on = NULL, crowned = ?", crowned)
    async with Channels(record=False) as discord:
        discord.gateway.servers = list(channels)
        discord.troubles = dict(zip(channels[ONE_IN - 1 :: ONE_IN], itertools.cycle(TROUBLES)))
        working = CHANNELS - len(discord.troubles)
        async with running(discord, file.parent, database_url=f"sqlite:///{file}") as bot:
            await wait_until(lambda: execute(file, "SELECT 1 FROM servers"))
            execute(file, "UPDATE announcements SET off = 0")
            execute(file, ALL_DUE)
            due, cpu = time.monotonic(), cpu_seconds(bot)
            await wait_until(lambda: len(discord.posted) >= working)
            cpu = cpu_seconds(bot) - cpu
    assert " ERROR " not in bot.log, bot.log
    assert len({channel for _, channel in discord.posted}) == len(discord.posted) == working
    members_asked_about = sum(not channel for _, channel in discord.asked)
    assert crowned or members_asked_about, "No post had a champion."
    (first, _), (last, _) = discord.asked[0], discord.posted[-1]
    print(
        f"  {title}: the other {working} were out {last - due:.0f} s after they fell due,"
        f" {last - first:.0f} s after the first request, for {cpu:.1f} s of CPU time."
        f" At most {discord.busiest_second()} requests in a second."
    )


async def wait_until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():  # noqa: ASYNC110 - what another process does sets no event here
            await asyncio.sleep(0.2)


async def sending(file):
    print(f"{CHANNELS:,} channels, of which 1 in {ONE_IN} is {' or '.join(TROUBLES)}")
    await populate(file, CHANNELS * PLAYERS_A_SERVER, system_clock())
    await settle_dailies(f"sqlite:///{file}")
    last_month = Calendar(ZoneInfo("UTC"), system_clock).last_closed_month()
    add_champions(file, last_month)
    await report_sending(file, "an ordinary day", crowned=str(last_month))
    await report_sending(file, "with champions to crown", crowned=None)


async def scheduling(file):
    """What the bot does for all of its servers at once, which is at a start and in each round."""
    print(f"{SERVERS:,} servers, each with {MEMBERSHIP.days} days of posts")
    now = system_clock()
    await populate(file, 0, now, servers=SERVERS)
    async with aclosing(Database(f"sqlite:///{file}")) as database:
        calendar = Calendar(ZoneInfo("UTC"), lambda: now)
        services = await Services.open(database, calendar, Workers(), HOOKS, None)

        async def find_round(when):
            async with database.reading() as db:
                for work in Work:
                    await jobs.due(db, work, when, 1, [0], [], 20)

        gc.freeze()  # As the bot does, or each full collection would walk all that was imported.
        for title, step in [
            ("giving each its next post, at a start", partial(daily_post.schedule_all, services)),
            ("finding a round of jobs when none is due", partial(find_round, now)),
            ("and when every post is due", partial(find_round, now + DAY)),
        ]:
            times = []
            for _ in range(REPEATS):
                began = time.perf_counter()
                await step()
                times.append(time.perf_counter() - began)
            print(f"  {title}: {statistics.median(times) * 1000:.0f} ms")


def main():
    for part in (sending, scheduling):
        with TemporaryDirectory() as folder:
            asyncio.run(part(Path(folder) / "games.db"))


if __name__ == "__main__":
    main()
