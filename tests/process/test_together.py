"""Twenty players hammer one shared table, while Discord delays and reorders the edits."""

import asyncio
import random
import re
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
import sqlalchemy as sa

from bot.store import games
from bot.store.schema import shared_changes
from tests.standin import payloads
from tests.standin.payloads import Asking, Callback, Where
from tests.standin.processes import Bot, running, started, until
from tests.standin.records import reading, settle_dailies, sqlite_url
from tests.standin.server import StandIn
from tests.support.databases import empty_postgres

pytestmark = pytest.mark.slow


PLAYERS = 20
USE_EXTERNAL_APPS = 1 << 50


class Crowd:
    def __init__(self, discord, table, players):
        self.discord, self.players, self.exchanges = discord, players, []
        self.message_id, self.game_id = table.message["id"], table.ref.game_id
        self._chance = random.Random(1)
        discord.delay = self._delay

    @property
    def message(self):
        return self.discord.messages.find(self.message_id)

    @property
    def shown(self):
        """The revision on the message."""
        return int(re.search(rf"{self.game_id}:(\d+)", str(self.message["components"]))[1])

    async def tap(self, player):
        draw = {"custom_id": f"move:{self.game_id}:{self.shown}:d", "component_type": 2}
        self.exchanges.append(await player.start(Asking.COMPONENT, draw, self.message))
        return self.exchanges[-1]

    async def hammer(self, taps):
        async def play(player):
            for _ in range(taps):
                await asyncio.sleep(self._chance.uniform(0, 0.3))
                await player.answer(await self.tap(player))

        await asyncio.gather(*map(play, self.players))

    async def stored(self, url):
        """The game, and who made each revision."""
        query = sa.select(shared_changes.c.player_id).filter_by(game_id=self.game_id)
        async with reading(url) as db:
            movers = await db.scalars(query.order_by(shared_changes.c.revision))
            return await games.find(db, self.game_id), list(movers)

    async def check(self, url):
        """Each position had one move, by someone who tapped on it, and the newest is shown."""
        game, movers = await self.stored(url)
        assert len(movers) == game.revision == len(game.history.actions) - 1 > 1
        tapped = {(id_of(it), it.asked["data"]["custom_id"].split(":")[2]) for it in self.exchanges}
        assert {(player, str(revision)) for revision, player in enumerate(movers)} <= tapped
        await until(lambda: self.shown == game.revision)
        await asyncio.sleep(0.6)  # Time for any edit that is still on its way.
        assert self.shown == game.revision
        assert self.message["content"].startswith(f"**{name_of(movers[-1])}:**")
        return movers

    def _delay(self, request):
        return self._chance.uniform(0, 0.4) if request.files else 0


def id_of(exchange):
    return int(exchange.asked.get("member", exchange.asked)["user"]["id"])


def name_of(player_id):
    return f"user{player_id % 10**6}"


async def crowd_at(discord, players):
    return Crowd(discord, await players[0].slash("together", game="deal"), players)


async def hammered(discord, url, players):
    crowd = await crowd_at(discord, players)
    await crowd.hammer(taps=5)
    movers = await crowd.check(url)
    for exchange in crowd.exchanges:
        winner = movers[int(exchange.asked["data"]["custom_id"].split(":")[2])]
        if exchange.callback is Callback.SEND:
            assert exchange.answer["content"] == f"⏱️ {name_of(winner)} was quicker."
    assert Counter(it.callback for it in crowd.exchanges)[Callback.SEND] > PLAYERS


async def test_one_move_is_played_in_each_position_and_the_newest_is_shown(
    discord, tmp_path, monkeypatch
):
    monkeypatch.setattr(payloads, "PERMISSIONS", str(int(payloads.PERMISSIONS) | USE_EXTERNAL_APPS))
    url = sqlite_url(tmp_path)
    await settle_dailies(url)
    async with running(discord, tmp_path) as bot:
        for where in (Where.SERVER, Where.USER_INSTALL):
            await hammered(discord, url, [discord.player(where) for _ in range(PLAYERS)])

        # One player's flood doesn't lock out the rest.
        flooder, other = discord.player(), discord.player()
        crowd = await crowd_at(discord, [flooder])
        flood = [await crowd.tap(flooder) for _ in range(200)]
        await other.answer(await crowd.tap(other))
        assert not all(it.answered.is_set() for it in flood)
        await asyncio.gather(*map(flooder.answer, flood))
        assert " ERROR " not in bot.log


async def test_the_newest_position_is_shown_after_a_kill(discord, tmp_path):
    url = sqlite_url(tmp_path)
    await settle_dailies(url)
    async with running(discord, tmp_path) as bot:
        crowd = await crowd_at(discord, [discord.player() for _ in range(PLAYERS)])
        await crowd.hammer(taps=3)
        await crowd.check(url)
        lost = discord.hold("callback", carrying="Drew")
        for player in crowd.players:
            await crowd.tap(player)
        await lost.sprung.wait()
        await bot.kill()
    game, _ = await crowd.stored(url)
    assert crowd.shown < game.revision
    async with running(discord, tmp_path):
        await crowd.check(url)
        await crowd.hammer(taps=1)
        await crowd.check(url)


async def test_the_same_holds_with_two_processes(tmp_path):
    async with empty_postgres() as url, StandIn() as discord, AsyncExitStack() as processes:
        await settle_dailies(url)
        bots = [
            await processes.enter_async_context(
                started(discord, tmp_path, database_url=url, shard_count=2, shard_ids=shard)
            )
            for shard in (0, 1)
        ]
        await asyncio.gather(*map(Bot.connected, bots, (0, 1)))
        players = [replace(discord.player(), shard=number % 2) for number in range(PLAYERS)]
        await hammered(discord, url, players)
        for bot in bots:
            assert " ERROR " not in bot.log, bot.log
