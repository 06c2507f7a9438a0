"""Boards, due posts and a tap on large databases. Run as `python -m bench.scale`.

It needs 2 GB in the temporary folder.
"""

import asyncio
import statistics
import time
from contextlib import aclosing
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bench import tap
from bench.brief import size
from bench.population import (
    FIRST_PLAYER,
    GAMES_EACH,
    LARGE_SERVERS,
    PLAYERS_A_SERVER,
    SMALL_SERVER,
    populate,
)
from bench.stage import MIB, stage
from bot.app import HOOKS
from bot.clock import Calendar, Period, system_clock
from bot.features.leaderboards import service as leaderboards
from bot.features.leaderboards.service import BoardChoice, Scope
from bot.games.services import Services
from bot.games.users import User
from bot.store.database import Database
from bot.store.records.games import Board
from bot.store.schema import announcements, posts
from bot.workers import Workers

SIZES = size((10_000, 100_000), (100,))
REPEATS = size(3, 1)
PLACES = {
    "global": (Scope.GLOBAL, None),
    "a small server": (Scope.SERVER, SMALL_SERVER),
    **{f"a server with 1 in {n} players": (Scope.SERVER, it) for it, n in LARGE_SERVERS.items()},
}


async def timed(ask):
    """The median milliseconds on the wall and of this process's CPU."""
    tries = []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        await ask()
        tries.append((time.perf_counter() - wall, time.process_time() - cpu))
    return [statistics.median(seconds) * 1000 for seconds in zip(*tries, strict=True)]


async def report_boards(services):
    """Every board and period: its first page, its middle one and its last, with one's own place."""
    boards = [it for it in product(Board, Period) if it[0].has_periods or it[1] is Period.ALL]
    for place, (scope, server_id) in PLACES.items():
        user = User(FIRST_PLAYER, "Asker", server_id=server_id)
        ask, walls, cpus = partial(leaderboards.leaderboard, services, user), {}, {}
        for board, period in boards:
            _, found = await ask(BoardChoice(board, period, scope))
            for page in {0, found.pages // 2, found.pages - 1}:
                name = f"{board}, {period}, page {page + 1:,} of {found.pages:,}"
                question = BoardChoice(board, period, scope, page)
                walls[name], cpus[name] = await timed(partial(ask, question))
        for clock, times in (("wall", walls), ("CPU", cpus)):
            slowest = max(times, key=times.get)
            print(
                f"  boards, {place}, {clock}: median {statistics.median(times.values()):.0f} ms,"
                f" slowest {times[slowest]:.0f} ms ({slowest})"
            )


async def report_tap(database):
    # Otherwise the bot would spend the benchmark editing posts that the stand-in never saw.
    async with database.writing() as db:
        for table in (announcements, posts):
            await db.execute(table.delete())
    empty, full = await tap.compare(
        (tap.own_table, stage()),
        # Otherwise the day's backup would be counted as part of the taps.
        (tap.own_table, stage(database_url=f"sqlite:///{database.file}", backup_days=0)),
    )
    print(f"  a tap: {tap.ratio(full, empty):.2f} of its CPU time on an empty database")


async def report(file, players):
    # Late in the day, when the day's boards are at their fullest.
    now = system_clock().replace(hour=23)
    games, stored = players * GAMES_EACH, await populate(file, players, now)
    print(f"{games:,} games, {players:,} players, {players // PLAYERS_A_SERVER:,} servers")
    print(f"  on disk: {stored / games:,.0f} bytes a game, scores and indexes included,", end=" ")
    print(f"and {(file.stat().st_size - stored) / MIB:,.0f} MiB of posts")
    async with aclosing(Database(f"sqlite:///{file}")) as database:
        services = await Services.open(
            database, Calendar(ZoneInfo("UTC"), lambda: now), Workers(), HOOKS, None
        )
        await report_boards(services)
        await report_tap(database)


def main():
    for players in SIZES:
        with TemporaryDirectory() as folder:
            asyncio.run(report(Path(folder) / "games.db", players))


if __name__ == "__main__":
    main()
