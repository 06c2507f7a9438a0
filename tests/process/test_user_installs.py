"""Games in DMs, in group DMs and in servers that the bot has not joined."""

import re
from contextlib import aclosing

import pytest
import pytest_asyncio

from bot.chat import ids
from bot.features.challenges import queries
from bot.store.database import Database
from tests.standin import payloads
from tests.standin.payloads import EPHEMERAL, Where
from tests.standin.processes import until
from tests.support.challenges import fill_spares
from tests.support.friends import PLACES, follow_up, friend, in_dm, now_says, outsider

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def _spares(host):
    async with aclosing(Database(host.url)) as database:
        await fill_spares(database)


@pytest.fixture(params=PLACES)
def meet(request):
    return PLACES[request.param]


async def delete_data(player):
    question = await (await player.slash("settings")).tap("Delete my data")
    await question.tap("Yes, delete everything")


def name_of(player):
    return payloads.user(player.id)["username"]


def unasked_requests(host):
    return [it for it in host.discord.requests if "/channels/" in it.path]


async def test_a_private_game_is_played_reviewed_and_shared(host, meet):
    ann, bob = meet(host), meet(host)
    table = await (await ann.slash("practice", deal="72")).tap("Draw")
    assert (table.private, table.file[:4]) == (True, b"\x89PNG")
    ended = await table.give_up()
    review = await ended.tap("Review")
    assert (review.private, "you gave up" in review.text) == (True, True)
    card, replay = await ended.tap("Share"), await (await review.tap("Replay")).tap("Post it here")
    assert (card.private, replay.private, replay.file[:3]) == (False, False, b"GIF")
    assert name_of(ann) in card.text
    own = await card.seen_by(bob).tap("Play this deal")
    assert (own.private, "Deal 72" in own.text) == (True, True)


async def test_where_a_result_could_not_be_public_its_player_is_told_why(host):
    table = await outsider(host, send_messages=True).slash("play")
    ended = await (await table.tap("Draw")).give_up()
    replay = await (await ended.tap("Review")).tap("Replay")
    for refusal in (await ended.tap("Share"), await replay.tap("Post it here")):
        assert (refusal.private, "Use External Apps" in refusal.text) == (True, True)
    alone = await (await friend(host, Where.DM).slash("play")).give_up()
    assert "Forty Thieves" in (await alone.tap("Share")).text


async def test_friends_play_a_shared_table_to_its_end_and_start_another(host, meet):
    ann, bob = meet(host), meet(host)
    first = await ann.slash("together", game="deal")
    table = await first.seen_by(bob).tap("Draw")
    assert (table.private, table.file[:4]) == (False, b"\x89PNG")
    late = await first.tap("Draw")
    assert (late.private, late.text) == (True, f"⏱️ {name_of(bob)} was quicker.")
    assert (await table.tap("Give up")).private
    bumped = await table.seen_by(ann).tap("Bump")
    await until(lambda: "has moved" in now_says(first))
    assert (await bumped.give_up()).private
    await until(lambda: f"{name_of(bob)} **1**" in now_says(bumped))
    another = await bumped.seen_by(bob).press(ids.SHARE_ANOTHER(bumped.ref))
    assert (another.private, "Anyone here can tap" in another.text) == (False, True)
    assert not unasked_requests(host)


async def test_the_next_tap_takes_a_deleted_name_off_a_card_and_a_shared_table(host, meet):
    ann, bob = meet(host), meet(host)
    card = await ann.slash("challenge")
    table = await (await ann.slash("together", game="deal")).tap("Draw")
    assert all(name_of(ann) in now_says(it) for it in (card, table))
    await delete_data(ann)
    await card.seen_by(bob).tap("Results")
    bumped = await table.seen_by(bob).tap("Bump")
    await until(lambda: not any(name_of(ann) in now_says(it) for it in (card, table, bumped)))


async def test_a_card_between_two_pings_the_rival_and_is_redrawn_by_taps_alone(host, meet):
    ann, bob = (meet(host) for _ in range(2))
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
    pings = host.discord.requests_for(rematch.exchange)[-1].body["allowed_mentions"]
    assert pings == {"parse": [], "users": [ann.id]}
    assert not [it for it in host.discord.requests if card.message["id"] in it.path]


async def test_in_a_dm_a_card_is_in_its_makers_language(host):
    ann = in_dm(host, locale="de")
    card = await ann.slash("challenge")
    made = re.search(r"results:([\w-]+)", str(card.message))[1]
    async with aclosing(Database(host.url)) as database, database.reading() as db:
        assert (await queries.find(db, made)).language == "de"


async def test_a_rematch_for_everyone_closes_by_itself(host, meet):
    ann, bob = friends = [meet(host) for _ in range(2)]
    card = await ann.slash("challenge")
    for player in friends:
        await (await follow_up(card, player, "Accept")).give_up()
    card = await follow_up(await card.tap("End now"), bob, "Rematch")
    for player in friends:
        table = await (await follow_up(card, player, "Accept")).give_up()
    third = await table.tap("Rematch")
    assert not third.private
    assert re.search("Round 3.*\nWins: ", third.text)


@pytest.mark.parametrize("command", ["challenge", "together"])
async def test_where_friends_could_not_see_it_nothing_is_made(host, command):
    for player, words in [
        (friend(host, Where.DM), "Nobody else can see"),
        (outsider(host, send_messages=True), "Use External Apps"),
        (outsider(host, use_external_apps=True), "Send Messages"),
    ]:
        refusal = await player.slash(command)
        assert refusal.private
        assert words in refusal.text
        export = await (await player.slash("settings")).tap("Export my data")
        assert "nothing stored" in export.text
    allowed = outsider(host, send_messages=True, use_external_apps=True)
    assert not (await allowed.slash(command)).private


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
