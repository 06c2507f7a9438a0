"""Sending the daily posts, and finding the outdated ones. Run as `python -m bench.posts`.

It needs 2 GB in the temporary folder.
"""

import asyncio
import gc
import itertools
import random
import sqlite3
import statistics
import time
from contextlib import aclosing, closing
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bench.population import FIRST_SERVER, GAMES_EACH, PLAYERS_A_SERVER, add_games, populate
from bench.stage import cpu_seconds
from bot.app import HOOKS
from bot.clock import DAY, Calendar, system_clock
from bot.features.daily_post import queries as daily_post_queries
from bot.features.daily_post import service as daily_post
from bot.features.daily_post.changes import Visits
from bot.features.leaderboards.service import CHAMPIONS_DAYS
from bot.games.services import Services
from bot.games.users import User
from bot.store.database import Database
from bot.workers import Workers
from tests.standin.processes import running
from tests.standin.records import settle_dailies
from tests.support.channels import Channels, Trouble

CHANNELS = 1_000
ONE_IN = 10
TROUBLES = (Trouble.HANGING, Trouble.FAILING, Trouble.LIMITED, Trouble.REFUSING)
PATIENCE_SECONDS = 600
PLAYERS = 100_000
PLAYING = 500
"""At a tap every five seconds each, so many players make 100 taps a second."""
ROUND = timedelta(seconds=15)
REPEATS = 7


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
    execute(file, "DELETE FROM posts")
    execute(file, "DELETE FROM servers")
    execute(file, "UPDATE announcements SET off = 1, refused_on = NULL, crowned = ?", crowned)
    async with Channels(record=False) as discord:
        discord.gateway.servers = list(channels)
        discord.troubles = dict(zip(channels[ONE_IN - 1 :: ONE_IN], itertools.cycle(TROUBLES)))
        working = CHANNELS - len(discord.troubles)
        async with running(discord, file.parent, database_url=f"sqlite:///{file}") as bot:
            await wait_until(lambda: execute(file, "SELECT 1 FROM servers"))
            execute(file, "UPDATE announcements SET off = 0")
            due, cpu = time.monotonic(), cpu_seconds(bot)
            await wait_until(lambda: len(discord.posted) >= working)
            cpu = cpu_seconds(bot) - cpu
    assert " ERROR " not in bot.log, bot.log
    assert len({channel for _, channel in discord.posted}) == len(discord.posted) == working
    members_asked_about = sum(not channel for _, channel in discord.asked)
    assert crowned or members_asked_about >= working, "Some posts had no champion."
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


async def report_finding(file, now):
    moved = f"{now - ROUND / 2:%Y-%m-%d %H:%M:%S.%f}"
    todays = "SELECT id FROM games WHERE kind = 'daily' AND day = ? ORDER BY id LIMIT ?"
    playing = execute(
        file,
        f"UPDATE games SET touched_at = ? WHERE id IN ({todays}) RETURNING player_id",
        *(moved, str(now.date()), PLAYING),
    )
    home = "SELECT player_id, name, NULL, max(server_id) FROM members WHERE player_id = ?"
    visitors = [User(*execute(file, home, player)[0]) for (player,) in playing]

    async def after_moves(services):
        return len(await daily_post.outdated_addresses(services))

    async def after_first_visits(services):
        visits = Visits()
        for user in visitors:
            visits.note(user)
        await visits.outdate_posts(services)
        return await after_moves(services)

    async with aclosing(Database(f"sqlite:///{file}")) as database:
        gc.freeze()  # As the bot does, or each full collection would walk all that was imported.
        for title, find, when, before in [
            (f"{PLAYING} players moved in the last round", after_moves, now, {}),
            ("and all of them were new to the day", after_first_visits, now, {}),
            ("nobody moved", after_moves, now + 4 * ROUND, {}),
            ("the day has just closed", after_moves, (now + DAY).replace(hour=1), {}),
            ("every server's post still waits", after_moves, now, {"waiting": now.date()}),
            ("no round has seen the last day's moves", after_moves, now, {"unchecked": DAY}),
        ]:
            calendar = Calendar(ZoneInfo("UTC"), lambda when=when: when)
            services = await Services.open(database, calendar, Workers(), HOOKS, None)
            print(f"  {title}: {await timed(file, services, find, **before)}")


async def timed(file, services, find, waiting=None, unchecked=ROUND):
    """Each try starts with only the posts of the day `waiting` marked."""
    walls, cpus = [], []
    for _ in range(REPEATS):
        execute(file, "UPDATE posts SET stale = 0 WHERE stale = 1")
        if waiting:
            execute(file, "UPDATE posts SET stale = 1 WHERE day = ?", str(waiting))
        async with services.database.writing() as db:
            await daily_post_queries.set_checked_at(db, services.calendar.now() - unchecked)
        wall, cpu = time.perf_counter(), time.process_time()
        found = await find(services)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    wall, cpu = statistics.median(walls) * 1000, statistics.median(cpus) * 1000
    return f"{wall:.0f} ms, {cpu:.0f} ms of CPU time, finding {found:,}"


async def sending(file):
    print(f"{CHANNELS:,} channels, of which 1 in {ONE_IN} is {' or '.join(TROUBLES)}")
    await populate(file, CHANNELS * PLAYERS_A_SERVER, system_clock())
    await settle_dailies(f"sqlite:///{file}")
    last_month = Calendar(ZoneInfo("UTC"), system_clock).last_closed_month()
    add_champions(file, last_month)
    await report_sending(file, "an ordinary day", crowned=str(last_month))
    await report_sending(file, "with champions to crown", crowned=None)


async def finding(file):
    print(
        f"{PLAYERS * GAMES_EACH:,} games, {PLAYERS // PLAYERS_A_SERVER:,} servers: outdated posts"
    )
    now = system_clock().replace(hour=23)
    await populate(file, PLAYERS, now)
    await report_finding(file, now)


def main():
    for part in (sending, finding):
        with TemporaryDirectory() as folder:
            asyncio.run(part(Path(folder) / "games.db"))


if __name__ == "__main__":
    main()
