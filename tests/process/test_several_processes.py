"""Two processes, a shard each, that start together on one empty PostgreSQL."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import NamedTuple

import pytest
import pytest_asyncio

from tests.standin.payloads import CHANNEL_ID, SERVER_ID
from tests.standin.processes import Bot, started, until
from tests.standin.records import games_of, moves_of
from tests.standin.server import StandIn
from tests.support.channels import announce_in
from tests.support.databases import empty_postgres

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
SHARDS = (0, 1)


class Pair(NamedTuple):
    discord: StandIn
    bots: list[Bot]
    url: str

    def on_each_shard(self, player):
        return [replace(player, shard=shard) for shard in SHARDS]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    async with empty_postgres() as url, StandIn() as discord, AsyncExitStack() as processes:
        bots = [
            await processes.enter_async_context(
                started(discord, folder, database_url=url, shard_count=2, shard_ids=shard)
            )
            for shard in SHARDS
        ]
        await asyncio.gather(*map(Bot.connected, bots, SHARDS))
        yield Pair(discord, bots, url)
        assert not any(" ERROR " in bot.log for bot in bots)


async def test_one_of_them_makes_the_tables(pair):
    assert sorted("(new)" in bot.log for bot in pair.bots) == [False, True]


async def test_they_deal_the_same_daily_and_allow_one_attempt_between_them(pair):
    ann, bob, cy = (pair.discord.player() for _ in range(3))
    askers = [*pair.on_each_shard(ann), replace(bob, shard=0), replace(cy, shard=1)]
    tables = await asyncio.gather(*(asker.slash("daily") for asker in askers))
    games = [game for player in (ann, bob, cy) for game in await games_of(pair.url, player)]
    assert (len(games), len({game.deal for game in games})) == (3, 1)
    assert tables[0].ref == tables[1].ref


async def test_the_same_tap_at_both_plays_one_move(pair):
    ann = pair.discord.player()
    table = await ann.slash("practice", deal="72")
    for _ in range(15):
        taps = (table.seen_by(it).tap("Draw") for it in pair.on_each_shard(ann))
        table, other = await asyncio.gather(*taps)
        assert table.ref == other.ref
    assert (await moves_of(pair.url, ann)).count("d") == 15


async def test_each_server_gets_one_post(pair):
    channels = range(CHANNEL_ID, CHANNEL_ID + 20)
    first = pair.discord.hold("POST /channels/")
    await announce_in(pair.url, {SERVER_ID + (n << 22): it for n, it in enumerate(channels)})
    await until(lambda: len(pair.discord.posts) >= len(channels) - 1)
    first.released.set()
    await until(lambda: len(pair.discord.posts) >= len(channels))
    await asyncio.sleep(0.5)  # Time for a second post, if there is to be one.
    posts = map(pair.discord.messages.find, pair.discord.posts)
    assert sorted(int(post["channel_id"]) for post in posts) == list(channels)
