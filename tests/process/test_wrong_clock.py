"""The bot's machine has the wrong date. Here it is Discord that is set off, which is the same."""

import time
from datetime import timedelta

import pytest
import sqlalchemy as sa

from bot.clock import system_clock
from bot.store.schema import days
from tests.standin.processes import eventually, running
from tests.standin.records import games_of, reading, settle_dailies, sqlite_url

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("days_ahead", [1, -1])
async def test_a_wrong_clock_closes_nothing_and_deals_nothing_early(
    discord, tmp_path, monkeypatch, days_ahead
):
    url, wrong_by, hosts_time = sqlite_url(tmp_path), timedelta(days=days_ahead), time.time
    monkeypatch.setattr(time, "time", lambda: hosts_time() - wrong_by.total_seconds())
    today = (system_clock() - wrong_by).date()
    await settle_dailies(url, today)

    async def latest_day_begun():
        async with reading(url) as db:
            return await db.scalar(sa.select(sa.func.max(days.c.day)))

    async with running(discord, tmp_path):
        await eventually(latest_day_begun, today)  # Before any interaction has told the time.
        player = discord.player()
        await (await player.slash("daily")).tap("Draw")
        (game,) = await games_of(url, player)
        assert (game.day, game.outcome, game.history.acted) == (today, None, True)
