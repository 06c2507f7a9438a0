"""Challenges through user installs, among simultaneous taps, and past a slow channel."""

import asyncio
import re
from contextlib import aclosing
from dataclasses import dataclass, replace

import discord
import pytest
import pytest_asyncio

from bot.chat.codes import Code
from bot.chat.reply import DEFER_AFTER_SECONDS
from bot.features.challenges import queries
from bot.store.database import Database
from tests.challenges import fill_spares
from tests.standin import payloads
from tests.standin.payloads import EPHEMERAL, Asking, Where
from tests.standin.players import Player
from tests.standin.processes import until
from tests.standin.records import games_of

pytestmark = pytest.mark.asyncio(loop_scope="session")
_USER, _PRIVATE_CHANNEL = 6, 2


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def _spares(host):
    async with aclosing(Database(host.url)) as database:
        await fill_spares(database)


@dataclass(frozen=True)
class Friend(Player):
    """A player whose interactions differ from the usual in some fields."""

    fields: tuple = ()

    async def start(self, asking, data, message=None):
        asked = payloads.interaction(asking, data, self.id, self.where, self.delay)
        asked |= dict(self.fields)
        return await self.discord.deliver(asked | ({"message": message} if message else {}))

    async def challenge(self, rival):
        data = payloads.command("challenge", {})
        data["options"] = [{"name": "player", "type": _USER, "value": str(rival.id)}]
        data["resolved"] = {"users": {str(rival.id): payloads.user(rival.id)}}
        return await self.answer(await self.start(Asking.COMMAND, data))


def friend(host, where, **fields):
    return Friend(host.discord, host.discord.player().id, where, fields=tuple(fields.items()))


def outsider(host, **permissions):
    """Someone in a server that the bot has not joined."""
    player = friend(host, Where.USER_INSTALL)
    allowed = str(discord.Permissions(**permissions).value)
    member = {"user": payloads.user(player.id), "roles": [], "flags": 0, "permissions": allowed}
    return replace(player, fields=(("member", member),))


def now_says(card):
    return card.player.discord.messages.find(card.message["id"])["content"]


async def follow_up(card, player, label):
    """Tap the card as it now is, and return the new message that answers."""
    messages = player.discord.messages
    redrawn = await (await card.seen_by(player).tap("Results")).tap(label)
    await until(lambda: messages.answering(redrawn.exchange))
    (redrawn.exchange.answer,) = messages.answering(redrawn.exchange)
    return redrawn


async def test_simultaneous_accepts_make_one_attempt_each_at_the_same_cards(host):
    ann, bob = host.discord.player(), host.discord.player()
    card = await ann.slash("challenge")
    tables = await asyncio.gather(*(follow_up(card, it, "Accept") for it in (ann, ann, bob, bob)))
    (anns,), (bobs,) = await games_of(host.url, ann), await games_of(host.url, bob)
    assert [it.ref for it in tables] == [(anns.id, 0)] * 2 + [(bobs.id, 0)] * 2
    assert anns.deal == bobs.deal
    assert all(it.private for it in tables)


async def test_in_a_dm_between_two_the_card_is_redrawn_by_taps_alone(host):
    ann, bob = (friend(host, Where.DM, context=_PRIVATE_CHANNEL) for _ in range(2))
    card = await ann.challenge(bob)
    (sent,) = host.discord.requests_for(card.exchange)
    assert sent.body["data"]["allowed_mentions"] == {"parse": [], "users": [bob.id]}
    assert not card.private
    await (await follow_up(card, ann, "Accept")).give_up()
    last = await (await follow_up(card, bob, "Accept")).give_up()
    assert "nobody solved it" in last.text
    assert "playing" in now_says(card)
    rematch = await follow_up(card, bob, "Rematch")
    assert "nobody solved it" in now_says(card)
    assert not rematch.private
    assert f"vs <@{ann.id}>" in rematch.text
    assert not [it for it in host.discord.requests if card.message["id"] in it.path]


async def test_in_a_dm_a_card_is_in_its_makers_language(host):
    ann = friend(host, Where.DM, context=_PRIVATE_CHANNEL, locale="de")
    card = await ann.slash("challenge")
    made = re.search(r"results:([\w-]+)", str(card.message))[1]
    async with aclosing(Database(host.url)) as database, database.reading() as db:
        assert (await queries.find(db, made)).language == "de"


async def test_in_a_group_dm_a_rematch_for_everyone_closes_by_itself(host):
    ann, bob = friends = [friend(host, Where.DM, context=_PRIVATE_CHANNEL) for _ in range(2)]
    card = await ann.slash("challenge")
    for player in friends:
        await (await follow_up(card, player, "Accept")).give_up()
    card = await follow_up(await card.tap("End now"), bob, "Rematch")
    for player in friends:
        table = await (await follow_up(card, player, "Accept")).give_up()
    third = await table.tap("Rematch")
    assert not third.private
    assert re.search("Round 3.*\nWins: ", third.text)


async def test_a_late_card_is_still_a_new_public_message_that_pings(host):
    ann, bob = friend(host, Where.SERVER), host.discord.player()
    await ann.slash("help")
    exchange = (await replace(ann, delay=DEFER_AFTER_SECONDS + 1).challenge(bob)).exchange
    await until(lambda: len(host.discord.messages.answering(exchange)) == 2)
    _, card = host.discord.messages.answering(exchange)
    assert exchange.deferred
    assert not card["flags"] & EPHEMERAL
    assert host.discord.requests_for(exchange)[-1].body["allowed_mentions"]["users"] == [bob.id]


async def test_where_a_card_could_not_be_public_nothing_is_made(host):
    for player, words in [
        (friend(host, Where.DM), "Nobody else can see"),
        (outsider(host, send_messages=True), "Use External Apps"),
        (outsider(host, use_external_apps=True), "Send Messages"),
    ]:
        refusal = await player.slash("challenge")
        assert refusal.private
        assert words in refusal.text
        export = await (await player.slash("settings")).tap("Export my data")
        assert "nothing stored" in export.text
    allowed = outsider(host, send_messages=True, use_external_apps=True)
    assert not (await allowed.slash("challenge")).private


async def test_a_card_that_discord_makes_private_is_withdrawn(host):
    ann = outsider(host, send_messages=True, use_external_apps=True)
    held = host.discord.hold("/callback", carrying="vs everyone")
    exchange = await ann.start_slash("challenge")
    await held.sprung.wait()
    host.discord.requests_for(exchange)[0].body["data"]["flags"] = EPHEMERAL
    held.released.set()
    card, answering = await ann.answer(exchange), host.discord.messages.answering
    await until(lambda: "Only you would see" in str(answering(exchange)))
    assert len(answering(exchange)) == 1
    assert "no longer exists" in (await card.tap("Accept")).text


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
