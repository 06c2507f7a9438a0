"""Challenges among simultaneous taps, and past a slow or failing channel."""

import asyncio
import re
from contextlib import aclosing
from dataclasses import replace

import pytest
import pytest_asyncio

from bot.chat.failures import Code
from bot.chat.reply import DEFER_AFTER_SECONDS
from bot.store.database import Database
from tests.standin import payloads
from tests.standin.payloads import EPHEMERAL, Where
from tests.standin.processes import until
from tests.standin.records import games_of
from tests.support.challenges import fill_spares
from tests.support.friends import follow_up, friend, now_says

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def _spares(host):
    async with aclosing(Database(host.url)) as database:
        await fill_spares(database)


async def test_simultaneous_accepts_make_one_attempt_each_at_the_same_cards(host):
    ann, bob = host.discord.player(), host.discord.player()
    card = await ann.slash("challenge")
    tables = await asyncio.gather(*(follow_up(card, it, "Accept") for it in (ann, ann, bob, bob)))
    (anns,), (bobs,) = await games_of(host.url, ann), await games_of(host.url, bob)
    assert [it.ref for it in tables] == [(anns.id, 0)] * 2 + [(bobs.id, 0)] * 2
    assert anns.deal == bobs.deal
    assert all(it.private for it in tables)


async def test_a_late_card_is_still_a_new_public_message_that_pings(host):
    ann, bob = friend(host, Where.SERVER), host.discord.player()
    await ann.slash("help")
    exchange = (await replace(ann, delay=DEFER_AFTER_SECONDS + 1).challenge(bob)).exchange
    await until(lambda: len(host.discord.messages.answering(exchange)) == 2)
    _, card = host.discord.messages.answering(exchange)
    assert exchange.deferred
    assert not card["flags"] & EPHEMERAL
    assert host.discord.requests_for(exchange)[-1].body["allowed_mentions"]["users"] == [bob.id]


@pytest.mark.parametrize(
    ("tried_twice", "words"), [("vs everyone", " vs "), ("Here it comes", "no longer exists")]
)
async def test_a_refused_card_is_withdrawn_unless_an_earlier_try_at_it_may_have_appeared(
    host, tried_twice, words
):
    ann = host.discord.player()
    await ann.slash("help")
    host.discord.fail("/webhooks/", 502, 0, carrying=tried_twice)
    refusal = host.discord.fail("/webhooks/", 403, Code.NO_PERMISSION, carrying="vs everyone")
    exchange = await replace(ann, delay=DEFER_AFTER_SECONDS + 1).start_slash("challenge")
    await until(refusal.sprung.is_set)
    results = re.search(r"results:[\w-]+", str(host.discord.requests_for(exchange)))
    assert words in (await (await ann.slash("help")).press(results[0])).text


async def test_a_slow_channel_holds_up_neither_its_player_nor_another_card(host):
    elsewhere = payloads.server(payloads.SERVER_ID)["channels"][1]
    ann = friend(host, Where.SERVER, channel=elsewhere, channel_id=elsewhere["id"])
    bob = host.discord.player()
    held = host.discord.hold(f"PATCH /channels/{elsewhere['id']}/")
    slow = await ann.slash("challenge")
    table = await follow_up(slow, ann, "Accept")
    await until(held.sprung.is_set)
    await table.give_up()
    quick = await bob.slash("challenge")
    await (await follow_up(quick, bob, "Accept")).give_up()
    await until(lambda: "not solved" in now_says(quick))
    assert "not solved" not in now_says(slow)
    held.released.set()
    await until(lambda: "not solved" in now_says(slow))
