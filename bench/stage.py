"""What the benchmarks of the whole process share: a bot to play against, and ways to measure it."""

import statistics
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from solitaire.moves import write_moves
from tests.standin.processes import RUN, running
from tests.standin.records import settle_dailies, sqlite_url
from tests.standin.server import StandIn
from tests.support.winning import WINNING_MOVES

MIB = 2**20
LATE = 180
"""So many moves into the winning line, a game counts as late."""


@asynccontextmanager
async def stage(command=RUN, database_url=None, *, spares=True, **settings):
    """A stand-in and its bot, whose daily is the deal with the winning line."""
    with TemporaryDirectory() as folder:
        url = database_url or sqlite_url(Path(folder))
        await settle_dailies(url, spares=spares)
        async with (
            StandIn(record=False) as discord,
            running(discord, Path(folder), command, database_url=url, **settings) as bot,
        ):
            yield discord, bot
            assert " ERROR " not in bot.log, bot.log


async def daily_after(player, moves):
    """A new player's table, so many moves into the daily. Dailies are the dearest games to save."""
    await player.slash("settings", autoplay=False)
    table = await player.slash("daily")
    return await table.type(write_moves(WINNING_MOVES[:moves])) if moves else table


def cpu_seconds(bot):
    """Of all the process's threads, in the kernel too."""
    times = bot.process.cpu_times()
    return times.user + times.system


def resident_mib(process):
    return process.memory_info().rss / MIB


def total_mib(process):
    """The memory of a process and all its workers, with the pages that they share counted once."""
    total = 0
    for each in (process, *process.children()):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_full_info().pss
    return total / MIB


def percentile(values, rank):
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


def spread(seconds):
    figures = {"median": percentile(seconds, 50), "99%": percentile(seconds, 99)}
    figures["slowest"] = max(seconds)
    return ", ".join(f"{name} {value * 1000:,.0f} ms" for name, value in figures.items())
