"""SIGTERM and `kill -9`. A bot's exit is seen only once its workers have gone too."""

import sys

import pytest

from tests.standin.processes import is_alive, running, started, until
from tests.standin.records import moves_of, settle_dailies, sqlite_url

pytestmark = pytest.mark.slow


@pytest.fixture
async def url(tmp_path):
    await settle_dailies(sqlite_url(tmp_path))
    return sqlite_url(tmp_path)


async def test_kill_9_loses_no_shown_move_leaves_no_worker_and_the_buttons_still_work(
    discord, tmp_path, url
):
    ann, bob = discord.player(), discord.player()
    async with running(discord, tmp_path) as bot:
        table = await (await ann.slash("daily")).tap("Draw")
        await (await bob.slash("practice", deal="1")).start_tap("Hint")
        await until(bot.workers)
        workers = bot.workers()
        table = await table.tap("Draw")
        await bot.kill()
    await until(lambda: not any(map(is_alive, workers)))
    assert await moves_of(url, ann) == ["d", "d"]

    async with running(discord, tmp_path):
        assert "3 moves" in (await table.tap("Draw")).picture


async def test_sigterm_finishes_a_tap_and_a_search_and_turns_latecomers_away(
    discord, tmp_path, url
):
    ann, bob, cy = discord.player(), discord.player(), discord.player()
    async with running(discord, tmp_path) as bot:
        practice = await bob.slash("practice", deal="72")
        await practice.tap("Hint")
        workers, table = bot.workers(), await ann.slash("daily")
        with bot.workers_frozen():
            hint = await practice.start_tap("Hint")
            stuck = discord.hold("/callback$|@original$", carrying="1 move")
            tap = await table.start_tap("Draw")
            await stuck.sprung.wait()
            bot.process.terminate()
            await bot.logged("Stopping.")
            assert "restarting" in (await cy.slash("daily")).text
            stuck.released.set()
            assert "1 move" in (await ann.answer(tap)).picture
        assert "💡" in (await bob.answer(hint)).text
        assert await bot.exit_code() == 0
    assert [is_alive(it) for it in workers] == [False]
    assert "Traceback" not in bot.log


async def test_sigterm_during_the_search_for_a_daily_exits_quietly_and_leaves_no_worker(
    discord, tmp_path
):
    async with running(discord, tmp_path) as bot:
        await until(bot.workers)
        workers = bot.workers()
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert not any(map(is_alive, workers))
    assert bot.log.splitlines()[-1].endswith("Stopping.")


async def test_sigterm_ends_a_start_up_that_hangs(discord, tmp_path):
    signing_in = discord.hold("/users/@me")
    async with started(discord, tmp_path) as bot:
        await until(signing_in.sprung.is_set)
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert bot.log.splitlines()[-1].endswith("Stopping.")


@pytest.mark.skipif(sys.platform != "linux", reason="it watches which libraries a process loads")
async def test_sigterm_while_the_libraries_are_still_loading_exits_0(discord, tmp_path):
    async with started(discord, tmp_path) as bot:
        await until(lambda: any("PIL" in it.path for it in bot.process.memory_maps()))
        bot.process.terminate()
        assert await bot.exit_code() == 0
        assert "Traceback" not in bot.log
