"""The CPU time of `/stats` for a player with 10,000 games. Run as `python -m bench.stats`.

The player has played both of the day's games and a ranked game on every day for nine years, so
the calendar is as full as it can be. A newcomer takes turns with them, in one bot.
"""

import asyncio
import random
import sqlite3
import statistics
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.brief import size
from bench.population import add_games
from bench.stage import cpu_seconds, resident_mib, stage
from bot.clock import system_clock

GAMES = size(10_000, 50)
ROUNDS = size(7, 1)
REQUESTS_A_ROUND = 5
_KINDS = ("daily", "puzzle", "ranked")
_BETWEEN_REQUESTS = 0.2
"""These seconds keep a player within the flood limit."""


async def veteran(discord, file):
    player, now = discord.player(), system_clock()
    await player.slash("settings", autoplay=False)
    days = (now.date() - timedelta(days=ago) for ago in range(GAMES))
    played = [(day, kind) for day in days for kind in _KINDS][:GAMES]
    with closing(sqlite3.connect(file)) as db, db:
        add_games(db, random.Random(GAMES), player.id, played, now)
        db.execute("INSERT OR IGNORE INTO served_days SELECT day, FALSE FROM games")
    return player


async def cost(bot, request):
    """Return the milliseconds of CPU time that one request takes."""
    before = cpu_seconds(bot)
    for _ in range(REQUESTS_A_ROUND):
        await request()
        await asyncio.sleep(_BETWEEN_REQUESTS)
    return (cpu_seconds(bot) - before) * 1000 / REQUESTS_A_ROUND


async def main():
    with TemporaryDirectory() as folder:
        file = Path(folder) / "games.db"
        async with stage(database_url=f"sqlite:///{file}") as (discord, bot):
            player, newcomer = await veteran(discord, file), discord.player()
            shown = await player.slash("stats")
            assert f"Games: **{GAMES - (GAMES + 1) // len(_KINDS):,}**" in shown.text
            stats, no_stats = (partial(it.slash, "stats") for it in (player, newcomer))
            requests = stats, no_stats, partial(shown.tap, "Records")
            rounds = [[await cost(bot, it) for it in requests] for _ in range(ROUNDS)]
            full, empty, records = map(statistics.median, zip(*rounds, strict=True))
            print(f"/stats with {GAMES:,} games: {full:.0f} ms of CPU time")
            print(
                f"/stats with none: {empty:.0f} ms, so the games multiply it by {full / empty:.2f}"
            )
            print(f"Records with {GAMES:,} games: {records:.0f} ms")
            print(f"The bot's process: {resident_mib(bot.process):.0f} MiB")


if __name__ == "__main__":
    asyncio.run(main())
