"""The database fails under a running bot, and comes back."""

import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest
import sqlalchemy as sa

from tests.standin.processes import running, until
from tests.standin.records import moves_of, settle_dailies, sqlite_url
from tests.standin.relay import Relay
from tests.standin.watching import health
from tests.support.databases import empty_postgres

pytestmark = pytest.mark.slow


@contextmanager
def locked(host):
    with closing(sqlite3.connect(sa.make_url(host.url).database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(host):
    if sys.platform != "linux":
        pytest.skip("Only Linux can limit the files of a running process")
    limits = host.bot.process.rlimit(psutil.RLIMIT_FSIZE)
    host.bot.process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield
    finally:
        host.bot.process.rlimit(psutil.RLIMIT_FSIZE, limits)


@pytest.mark.asyncio(loop_scope="session")
@pytest.mark.parametrize("fault", [locked, full])
async def test_a_move_that_cannot_be_saved_is_not_shown_and_works_when_tried_again(host, fault):
    ann = host.discord.player()
    table = await ann.slash("daily")
    with fault(host):
        answer = await table.tap("Draw")
    assert answer.private
    assert "**not saved**" in answer.text
    assert "try again" in answer.text
    assert host.discord.messages.find(table.message["id"]) == table.message
    assert await moves_of(host.url, ann) == []

    assert "1 move" in (await table.tap("Draw")).picture
    assert await moves_of(host.url, ann) == ["d"]


@pytest.mark.asyncio(loop_scope="session")
async def test_a_bot_on_a_full_disk_is_not_healthy_until_there_is_room(host):
    with full(host):
        assert await health(host.metrics_port) == (503, "the database is unavailable\n")
    assert await health(host.metrics_port) == (200, "ok\n")


async def test_a_file_moved_from_under_a_bot_that_is_then_killed_has_every_move_shown(
    discord, tmp_path, unused_tcp_port
):
    ann, port, url = discord.player(), unused_tcp_port, sqlite_url(tmp_path)
    file, aside = Path(sa.make_url(url).database), tmp_path / "aside.db"
    await settle_dailies(url)
    async with running(discord, tmp_path, database_url=url, metrics_port=port) as bot:
        table = await (await ann.slash("daily")).tap("Draw")
        file.rename(aside)  # noqa: ASYNC240
        assert "**not saved**" in (await table.tap("Draw")).text
        assert await health(port) == (503, "the database's file was moved or replaced\n")
        await until(lambda: "moved, replaced or deleted" in bot.log)
        bot.process.kill()
    assert not file.exists()  # noqa: ASYNC240
    aside.rename(file)
    assert await moves_of(url, ann) == ["d"]


@pytest.mark.asyncio(loop_scope="session")
async def test_a_typed_line_that_cannot_be_saved_is_given_back(host):
    ann = host.discord.player()
    form = await (await ann.slash("daily")).tap("Type moves")
    with full(host):
        assert "w-4 3-4 d d d d" in (await form.submit("w-4 3-4 d d d d")).text
        assert "\nw4\n" in (await ann.slash("move", moves="w4")).text


async def test_the_bot_outlives_a_postgresql_that_is_out_of_reach(
    discord, tmp_path, unused_tcp_port
):
    ann, port = discord.player(), unused_tcp_port
    async with empty_postgres() as url, Relay(url) as relay:
        await settle_dailies(url)
        async with running(discord, tmp_path, database_url=relay.url, metrics_port=port) as bot:
            table = await ann.slash("daily")
            relay.cut()
            assert "**not saved**" in (await table.tap("Draw")).text
            assert await health(port) == (503, "the database is unavailable\n")

            relay.mend()
            await table.tap("Draw")
            assert await moves_of(url, ann) == ["d"]
            assert "Traceback" not in bot.log
