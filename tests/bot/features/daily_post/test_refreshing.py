"""A post keeps up with its server."""

import re

import discord
import pytest

from bot.features.account import service as account
from bot.features.daily_post import content as daily_post_content
from bot.features.daily_post import service as daily_post
from bot.features.leaderboards import queries as board_queries
from bot.features.server import service as server
from bot.games.users import User
from bot.store import servers
from tests.support.posts import after, announce, edits, intercept, manager, played, posts
from tests.support.room import Player


@pytest.fixture(autouse=True)
async def arranged(room):
    await manager(room).slash("announce", hour=9)


async def test_a_leader_who_joins_with_a_finished_daily_appears(room):
    server, channel = room.add_server()
    user = room.env.create_user("cat", global_name="Cat")
    await (await Player(room, server.add_member(user), channel).score(3)).give_up()
    await after(room, minutes=5)
    await after(room, minutes=5)
    cat = Player(room, room.server.add_member(user), room.channel)
    await cat.slash("help")  # This stores nothing.
    await after(room, minutes=5)
    await after(room, minutes=5)
    await cat.slash("leaderboard")
    await after(room, minutes=1)
    assert "🥇 Cat · **1,500 points**" in posts(cat)[0].text


async def test_a_changed_name_is_shown_and_so_is_its_changing_back(room, ann):
    await ann.score(1)
    await after(room, minutes=5)
    for name in ("Annie", "Ann"):
        room.env.backend.edit_member(room.server.id, ann.id, {"nick": name})
        await ann.slash("leaderboard")
        await after(room, minutes=5)
        assert f"🥇 {name} ·" in posts(ann)[0].text


@pytest.mark.parametrize("todays_is_on_its_way", [False, True])
async def test_a_changed_name_reaches_yesterdays_post_while_that_is_the_latest(
    room, ann, todays_is_on_its_way
):
    await ann.score(1)
    await after(room, minutes=5)
    await room.new_day("2026-03-11T02:00Z")
    await after(room, minutes=5)
    if todays_is_on_its_way:
        room.clock.advance(hours=8)
        await room.set_puzzle()
        assert await daily_post.claim(
            room.services, await daily_post.schedule_of(room.services, room.server.id), ping=False
        )
    room.env.backend.edit_member(room.server.id, ann.id, {"nick": "Annie"})
    await ann.slash("leaderboard")
    await after(room, minutes=5)
    (post,) = posts(ann)
    assert "🥇 Annie ·" in post.text


async def test_a_move_made_in_another_server_is_shown(room, ann):
    await ann.slash("settings", autoplay=False)
    await announce(room)
    server, channel = room.add_server()
    await Player(room, server.add_member(ann.actor.user), channel).score(1)
    await after(room, minutes=1)
    assert "🥇 Ann" in posts(ann)[0].text


async def test_a_deleted_post_is_left_alone(room, ann):
    await announce(room)
    await room.app.client.http.delete_message(room.channel.id, posts(ann)[0].message.id)
    await ann.score(1)
    await after(room, minutes=1)
    await ann.move("d")
    await after(room, minutes=20)
    assert (len(edits(room)), posts(ann)) == (1, [])


@pytest.mark.parametrize("days_down", [0, 4])
async def test_a_closed_post_invites_nobody(room, ann, days_down):
    await announce(room)
    room.clock.set("2026-03-11T01:00Z")
    await after(room, days=days_down)
    post = posts(ann)[0].text
    assert "Closed." in post
    assert "Nobody played it." in post
    assert "yet" not in post


async def test_nobody_who_has_left_is_crowned_or_stays_on_the_boards(room, ann, bob):
    cat = room.player("Cat")
    for player, cards in [(ann, 3), (bob, 2), (cat, 1)]:
        await played(player)
        await player.score(cards)
    await announce(room)
    room.env.backend.apply_ban(room.server.id, ann.id, None)
    room.server.remove_member(bob.actor)
    await room.new_day("2026-04-01T12:00Z")
    await announce(room)
    await after(room, minutes=1)
    assert "champion of March:** Cat" in posts(cat)[1].text
    assert not any("Ann" in post.text or "Bob" in post.text for post in posts(cat))
    assert (await cat.slash("leaderboard", board="points")).board_rows == ["> 🥇 Cat · 500 points"]
    assert len((await cat.slash("leaderboard", board="points", scope="global")).board_rows) == 3


async def test_a_champion_who_leaves_while_the_boards_are_read_makes_way(
    room, ann, bob, monkeypatch
):
    await played(ann, cards=2)
    await played(bob, cards=1)
    regulars = board_queries.regulars

    async def leaving_meanwhile(*arguments):
        async with room.services.database.writing() as db:
            await servers.remove_member(db, room.server.id, ann.id)
        return await regulars(*arguments)

    monkeypatch.setattr(board_queries, "regulars", leaving_meanwhile)
    await room.new_day("2026-04-01T12:00Z")
    await announce(room)
    assert "champion of March:** Bob" in posts(bob)[0].text


async def test_a_crown_is_not_passed_on_to_someone_who_has_left(room, ann, bob):
    await played(ann, cards=2)
    await played(bob, cards=1)
    room.server.remove_member(bob.actor)
    await room.new_day("2026-04-01T12:00Z")
    await announce(room)
    await (await (await ann.slash("settings")).tap("Delete my data")).tap("Yes, delete everything")
    await after(room, minutes=1)
    assert "champion" not in posts(ann)[0].text


async def test_a_champion_is_named_only_once_discord_says_that_they_are_there(room, ann):
    await played(ann, cards=1)
    await room.new_day("2026-04-01T12:00Z")
    room.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await announce(room)
    assert "champion of March:** A player" in posts(ann)[0].text
    await after(room, seconds=5)
    assert "champion of March:** Ann" in posts(ann)[0].text


async def delete(player):
    await (await (await player.slash("settings")).tap("Delete my data")).tap(
        "Yes, delete everything"
    )


async def test_a_deletion_reaches_a_server_where_the_player_was_last_seen_long_ago(room, ann):
    await ann.slash("play")
    other, channel = room.add_server()
    elsewhere = Player(room, other.add_member(ann.actor.user), channel)
    await room.new_day("2026-06-05T12:00Z")
    await elsewhere.score(5)
    for day in range(5, 11):
        await room.new_day(f"2026-06-{day:02}T12:00Z")
        await announce(room)
    assert "Ann" in posts(ann)[0].text
    await server.forget_absent_members(room.services)
    await delete(elsewhere)
    await after(room, minutes=2)
    assert not any("Ann" in it.text for it in posts(ann))


async def test_a_crown_passes_to_nobody_whom_discord_could_not_be_asked_about(room, ann, bob):
    await played(ann, cards=5)
    await played(bob, cards=3)
    await room.new_day("2026-04-01T12:00Z")
    await announce(room)
    room.server.remove_member(bob.actor)
    await delete(ann)
    room.env.inject_error("GET", "/guilds/*", status=503, code=0)
    await after(room, minutes=2)
    await after(room, minutes=2)
    assert not re.search("Ann|Bob", posts(ann)[-1].text)


async def test_a_post_that_discord_never_confirmed_leaves_its_champion_to_the_next(
    room, ann, monkeypatch
):
    async def lose_answer():
        monkeypatch.undo()
        raise ConnectionResetError

    await played(ann, cards=3)
    intercept(room, monkeypatch, "POST", room.channel, lose_answer)
    for day in (1, 2):
        await room.new_day(f"2026-04-0{day}T12:00Z")
        await announce(room)
    (second,) = posts(ann)
    assert "champion of March:** Ann" in second.text


async def test_a_new_hour_does_not_move_the_post_from_a_deleted_channel_unasked(room):
    owner, other = manager(room), room.server.create_text_channel("posts")
    await owner.slash("announce", channel=other, hour=20)
    await room.app.client.get_channel(other.id).delete()
    await room.env.settle()
    assert "Choose another" in (await owner.slash("announce", hour=8)).text


async def test_a_name_that_an_unconfirmed_edit_added_is_taken_off(room, ann, monkeypatch):
    await announce(room)
    await ann.score(1)
    edit = discord.PartialMessage.edit

    async def lose_answer(*args, **changes):
        await edit(*args, **changes)
        raise TimeoutError

    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessage, "edit", lose_answer)
        await after(room, minutes=1)
    assert "Ann" in posts(ann)[0].text
    await delete(ann)
    await after(room, minutes=1)
    assert "Ann" not in posts(ann)[0].text


async def test_a_name_deleted_while_the_post_is_written_never_appears(room, ann, monkeypatch):
    await ann.score(1)
    room.clock.advance(hours=1)
    write = daily_post_content.content_of

    async def delete_meanwhile(*args):
        monkeypatch.undo()
        news = await write(*args)
        await account.delete(room.services, User(ann.id, "Ann"))
        return news

    monkeypatch.setattr(daily_post, "content_of", delete_meanwhile)
    await announce(room)
    assert "points" not in posts(ann)[0].text
    assert not any("Ann" in it.json["content"] for it in edits(room))


@pytest.mark.parametrize("confirmed_later", [False, True])
async def test_a_post_names_nobody_until_discord_confirms_it(
    room, ann, monkeypatch, confirmed_later
):
    await ann.score(1)
    send, sent = discord.PartialMessageable.send, []

    async def lose_first_answer(*args, **parts):
        if sent:
            return sent[0]  # As Discord answers a repeated nonce.
        sent.append(await send(*args, **parts))
        raise TimeoutError

    monkeypatch.setattr(discord.PartialMessageable, "send", lose_first_answer)
    await announce(room)
    assert "A player · **500 points**" in posts(ann)[0].text
    await after(room, seconds=5 if confirmed_later else 180)
    assert ("Ann" in posts(ann)[0].text) == confirmed_later
    await delete(ann)
    await after(room, minutes=1)
    assert ["Ann" in it.text for it in posts(ann)] == [False]
